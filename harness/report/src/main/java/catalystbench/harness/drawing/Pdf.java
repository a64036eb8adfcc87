package catalystbench.harness.drawing;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2DFontTextDrawer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.util.Matrix;

/**
 * A one-page PDF with our font embedded. Text in an author's font is drawn as outlines, as Java
 * shapes it.
 */
final class Pdf {
  private static final double POINTS_PER_MILLIMETRE = 72 / 25.4;

  private Pdf() {}

  static void write(FigureLayout layout, OutputStream out) throws IOException {
    float scale = (float) (layout.millimetres() * POINTS_PER_MILLIMETRE / layout.width());
    try (PDDocument document = new PDDocument();
        InputStream font = Theme.fontFile();
        InputStream code = CodeFont.file();
        PdfBoxGraphics2DFontTextDrawer text = new PdfBoxGraphics2DFontTextDrawer()) {
      text.registerFont(Theme.font(Theme.TEXT).getFontName(), PDType0Font.load(document, font));
      if (layout.figure().panels().stream().anyMatch(PlanTree.class::isInstance)) {
        text.registerFont(CodeFont.FONT.getFontName(), PDType0Font.load(document, code));
      }
      PdfBoxGraphics2D graphics =
          new PdfBoxGraphics2D(document, (float) layout.width(), (float) layout.height());
      if (Theme.look().font().isEmpty()) {
        graphics.setFontTextDrawer(text);
      }
      layout.draw(graphics);
      graphics.dispose();
      PDPage page =
          new PDPage(
              new PDRectangle((float) layout.width() * scale, (float) layout.height() * scale));
      document.addPage(page);
      try (PDPageContentStream content = new PDPageContentStream(document, page)) {
        content.transform(Matrix.getScaleInstance(scale, scale));
        content.drawForm(graphics.getXFormObject());
      }
      document.getDocumentInformation().setTitle(layout.figure().title());
      document.save(out);
    }
  }
}
