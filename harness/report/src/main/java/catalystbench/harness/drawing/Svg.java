package catalystbench.harness.drawing;

import catalystbench.harness.results.Csv;
import catalystbench.harness.text.TextTable;
import java.io.IOException;
import java.io.OutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * SVG with nothing in it that differs from one drawing to the next. Its text is real, unless it is
 * in an author's font, which a reader may lack.
 */
final class Svg {
  private static final String NAMESPACE = "http://www.w3.org/2000/svg";

  private static final String SANS = "'Liberation Sans', Arial, Helvetica, sans-serif";
  private static final String FIXED_WIDTH = "'Liberation Mono', Menlo, 'Courier New', monospace";

  private Svg() {}

  static void write(FigureLayout layout, OutputStream out) throws IOException {
    try {
      Document document =
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .getDOMImplementation()
              .createDocument(NAMESPACE, "svg", null);
      SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
      context.setComment(null);
      context.setPrecision(2);
      SVGGraphics2D graphics = new SVGGraphics2D(context, Theme.look().font().isPresent());
      layout.draw(graphics);
      Element root = graphics.getRoot(document.getDocumentElement());
      NodeList elements = root.getElementsByTagName("*");
      for (int i = 0, count = elements.getLength(); i < count; i++) {
        Element element = (Element) elements.item(i);
        String family = element.getAttribute("font-family");
        if (!family.isEmpty()) {
          element.setAttribute(
              "font-family", family.contains(CodeFont.FONT.getFamily()) ? FIXED_WIDTH : SANS);
        }
        element.removeAttribute("text-rendering");
      }
      root.setAttribute("font-family", SANS);
      root.setAttribute("text-rendering", "geometricPrecision");
      root.setAttribute(
          "viewBox", "0 0 " + Csv.cell(layout.width()) + " " + Csv.cell(layout.height()));
      root.setAttribute("width", Csv.cell(layout.millimetres()) + "mm");
      root.setAttribute(
          "height", Csv.cell(layout.millimetres() * layout.height() / layout.width()) + "mm");
      root.setAttribute("role", "img");
      root.insertBefore(document.createElementNS(NAMESPACE, "desc"), root.getFirstChild())
          .setTextContent(TextTable.printable(layout.figure().altText()));
      root.insertBefore(document.createElementNS(NAMESPACE, "title"), root.getFirstChild())
          .setTextContent(TextTable.printable(layout.figure().title()));
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(document), new StreamResult(out));
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IOException(e);
    }
  }
}
