package catalystbench.harness.drawing;

import static java.util.Objects.requireNonNull;

import catalystbench.harness.text.TextTable;
import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The fixed-width font of plans. Its letters are as wide as Courier's, which a reader of an SVG
 * has.
 */
final class CodeFont {
  static final int SIZE = Theme.SMALL;
  static final Font FONT = load();
  private static final double LETTER_WIDTH = 0.6 * SIZE;

  private CodeFont() {}

  static InputStream file() {
    return requireNonNull(
        CodeFont.class.getResourceAsStream(
            "/com/formdev/flatlaf/fonts/jetbrains_mono/JetBrainsMono-Regular.ttf"));
  }

  private static Font load() {
    try (InputStream file = file()) {
      return Font.createFont(Font.TRUETYPE_FONT, file).deriveFont((float) SIZE);
    } catch (IOException | FontFormatException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Breaks at a space, or else after a bracket or the like, and within a name only if that fills a
   * line.
   */
  static List<String> wrap(String code, double width) {
    int letters = Math.max(2, (int) (width / LETTER_WIDTH));
    return Pattern.compile(
            ".{1,%1$d}(?= |$) *|.{1,%2$d}[(<:.,]|.{%1$d}".formatted(letters, letters - 1))
        .matcher(TextTable.printable(code))
        .results()
        .map(line -> line.group().strip())
        .toList();
  }
}
