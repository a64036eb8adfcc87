package catalystbench.harness.text;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import org.apache.commons.text.WordUtils;

/** Prints a lesson's steps, each a title and a few parts. */
public record LessonPrinter(PrintWriter out) {
  public static final String NEW_TERMS = "New terms:";
  private static final int WIDTH = 96;

  public void title(String title) {
    out.println();
    out.println(TextTable.printable(title));
    out.println("=".repeat(Math.min(WIDTH, title.length())));
  }

  /** Code or a plan, whose lines stay as they are. */
  public void lines(String heading, String text) {
    if (!text.isEmpty()) {
      out.println();
      out.println(TextTable.printable(heading));
      text.lines().forEach(line -> out.println(("  " + TextTable.printable(line)).stripTrailing()));
      out.flush();
    }
  }

  public void paragraph(String heading, String text) {
    lines(heading, WordUtils.wrap(text, WIDTH));
  }

  /** Each line of an item starts a line of its own. */
  public void list(String heading, List<String> items) {
    lines(
        heading,
        items.stream()
            .map(
                item ->
                    item.lines()
                        .map(line -> WordUtils.wrap(line, WIDTH - 2, "\n  ", false))
                        .collect(joining("\n  ", "- ", "")))
            .collect(joining("\n")));
  }
}
