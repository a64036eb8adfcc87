package catalystbench.harness.templates;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Utf8;
import catalystbench.harness.text.Markup;
import catalystbench.harness.text.Numerals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** A Markdown, Quarto or LaTeX text, or a notebook, with names in double braces. */
public record Template(Path path, Markup markup, String text) {
  /** The limit for a template, and for the style and the rendered files that go with one. */
  public static final int MOST_MEGABYTES = 5;

  /**
   * A template with its names filled in.
   *
   * @param unmet a line for each guard that stops it
   */
  public record Filled(
      String text,
      Set<String> names,
      List<Figure> figures,
      List<String> warnings,
      List<String> unmet) {}

  /** Such as "md". */
  public String extension() {
    return FilenameUtils.getExtension(outputName(path)).toLowerCase(Locale.ROOT);
  }

  public static Template read(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new BadInputException(path + " is not a file. A template comes first, then the runs.");
    }
    String name = outputName(path).toLowerCase(Locale.ROOT);
    String text = Utf8.read(path, MOST_MEGABYTES);
    if (!name.matches(".*\\.(md|markdown|qmd|rmd|tex|ipynb)")) {
      throw new BadInputException(
          path
              + " is not Markdown, Quarto, LaTeX or a notebook. Its name must end in .md, .qmd, .tex or .ipynb.");
    }
    return new Template(path, name.endsWith(".tex") ? Markup.LATEX : Markup.MARKDOWN, text);
  }

  public static String outputName(Path path) {
    return String.valueOf(path.getFileName()).replaceFirst("\\.(mustache|template|tmpl|in)$", "");
  }

  public Filled fill(TemplateNames values, Numerals numerals) {
    TemplateFiller filler =
        new TemplateFiller(values, new Value.Prose(markup, numerals, extension().equals("qmd")));
    String filled =
        extension().equals("ipynb")
            ? Notebook.filled(path, text, filler)
            : filler.fill(text, path.toString(), false);
    if (!filler.errors.isEmpty()) {
      if (!filler.errors.stream().allMatch(error -> error.contains(TemplateNames.UNMEASURED))) {
        filler.errors.add("For braces that belong to the text, write {{! in place of {{.");
      }
      throw new BadInputException(filler.errors);
    }
    return new Filled(
        filled,
        filler.used.keySet(),
        filler.used.values().stream().flatMap(value -> value.figure().stream()).toList(),
        filler.warnings,
        filler.unmet);
  }

  /** The text with a remark at its end, inside the document. */
  public String remarking(String filled, String remark) {
    if (extension().equals("ipynb")) {
      return Notebook.endingIn(filled, "*" + markup.text(remark) + "*");
    }
    int end = markup == Markup.LATEX ? filled.lastIndexOf("\\end{document}") : -1;
    String body = end < 0 ? filled : filled.substring(0, end);
    String emphasis =
        (markup == Markup.LATEX ? "\\emph{%s}" : "*%s*").replace("%s", markup.text(remark));
    return body.stripTrailing() + "\n\n" + emphasis + "\n" + filled.substring(body.length());
  }
}
