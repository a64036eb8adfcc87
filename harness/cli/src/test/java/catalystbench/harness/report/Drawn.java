package catalystbench.harness.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** An SVG file as an XML parser sees it. */
record Drawn(Document document) {
  static Drawn of(Path report, String figure) throws IOException {
    try {
      return new Drawn(
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .parse(report.resolve("figures/" + figure + ".svg").toFile()));
    } catch (ParserConfigurationException | SAXException e) {
      throw new AssertionError(figure + " is not well-formed", e);
    }
  }

  List<Element> all(String tag) {
    NodeList found = document.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }

  List<String> texts() {
    return all("text").stream().map(Element::getTextContent).toList();
  }
}
