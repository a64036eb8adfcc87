package catalystbench.harness.drawing;

import static java.util.Objects.requireNonNull;

import catalystbench.harness.tables.TextTable;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.font.LineBreakMeasurer;
import java.awt.font.TextAttribute;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InputStream;
import java.text.AttributedString;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one font and palette. A unit is about a tenth of a millimetre in print, so that Java's
 * whole-number font metrics are fine enough.
 */
final class Ink {
  static final int TEXT = 28;
  static final int SMALL = 25;
  static final int HEADING = 36;
  static final double LEADING = 1.3;
  static final Color DARK = new Color(0x1A1A1A);
  static final Color GREY = new Color(0x555555);
  static final Color RULE = new Color(0xDDDDDD);

  /** Paul Tol's high-contrast scheme, which differs in lightness too, then black and grey. */
  static final List<Color> PALETTE =
      List.of(
          new Color(0x004488),
          new Color(0xDDAA33),
          new Color(0xBB5566),
          Color.BLACK,
          new Color(0x999999));

  private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);
  private static @Nullable Font face;

  private Ink() {}

  /** PDFBox ships this font, so text has the same widths on every machine. They are Arial's too. */
  static InputStream fontFile() {
    return requireNonNull(
        Ink.class.getResourceAsStream(
            "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf"));
  }

  static synchronized Font font(double size) {
    if (face == null) {
      try (InputStream file = fontFile()) {
        face = Font.createFont(Font.TRUETYPE_FONT, file);
      } catch (IOException | FontFormatException e) {
        throw new IllegalStateException(e);
      }
    }
    return face.deriveFont((float) size);
  }

  static double width(String text, double size) {
    return font(size).getStringBounds(text, METRICS).getWidth();
  }

  /** A name from a user's file, cut to a length that leaves room for the chart. */
  static String label(String name) {
    return StringUtils.abbreviateMiddle(TextTable.printable(name), "…", 32);
  }

  static List<String> wrap(String text, double size, double width) {
    String plain = TextTable.printable(text);
    String unbroken = plain.replaceAll("(?<=\\d) (?=ms|bytes)", "\u00a0");
    List<String> lines = new ArrayList<>();
    if (!plain.isEmpty()) {
      LineBreakMeasurer measurer =
          new LineBreakMeasurer(
              new AttributedString(unbroken, Map.of(TextAttribute.FONT, font(size))).getIterator(),
              BreakIterator.getLineInstance(Locale.ROOT),
              METRICS);
      while (measurer.getPosition() < plain.length()) {
        int end = measurer.nextOffset((float) width);
        lines.add(plain.substring(measurer.getPosition(), end).strip());
        measurer.setPosition(end);
      }
    }
    return lines;
  }

  static double height(String text, double size, double width) {
    return wrap(text, size, width).size() * size * LEADING;
  }

  /** Writes a paragraph from its top left corner, and returns its height. */
  static double paragraph(
      Graphics2D graphics,
      String text,
      double size,
      Color color,
      double x,
      double y,
      double width) {
    List<String> lines = wrap(text, size, width);
    for (int i = 0; i < lines.size(); i++) {
      write(graphics, lines.get(i), size, color, x, y + size * (1 + i * LEADING));
    }
    return lines.size() * size * LEADING;
  }

  static void write(
      Graphics2D graphics, String text, double size, Color color, double x, double baseline) {
    graphics.setFont(font(size));
    graphics.setColor(color);
    graphics.drawString(text, (float) x, (float) baseline);
  }

  static void fill(
      Graphics2D graphics, Color color, double x, double y, double width, double height) {
    graphics.setColor(color);
    graphics.fill(new Rectangle2D.Double(x, y, width, height));
  }
}
