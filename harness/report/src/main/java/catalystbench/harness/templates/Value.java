package catalystbench.harness.templates;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Format;
import catalystbench.harness.tables.Markup;
import catalystbench.harness.tables.TextTable;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a name in a template stands for.
 *
 * @param plain as it stands in a block of code, and in the list of names
 * @param marked as it stands in prose
 */
record Value(String plain, Function<Markup, String> marked, Optional<Figure> figure) {
  static Value text(String text) {
    return new Value(TextTable.printable(text), markup -> markup.text(text), Optional.empty());
  }

  static Value code(String lines) {
    return code(lines, "text");
  }

  static Value code(String lines, String language) {
    return new Value(
        lines.stripTrailing(),
        markup -> markup.code(lines, language).stripTrailing(),
        Optional.empty());
  }

  static Value list(List<String> items) {
    return new Value(
        String.join("\n", items), markup -> markup.list(items).stripTrailing(), Optional.empty());
  }

  static Value table(TextTable table) {
    StringWriter text = new StringWriter();
    table.print(new PrintWriter(text));
    return new Value(
        text.toString().stripTrailing(),
        markup -> markup.table(table).stripTrailing(),
        Optional.empty());
  }

  /** Takes the path from the text to the folder of figures, with its last slash. */
  static Value figure(Figure figure, String folder) {
    return new Value(
        figure.title(),
        markup ->
            markup == Markup.LATEX
                ? "\\begin{figure}[htbp]\n\\centering\n\\includegraphics[width=\\linewidth]{"
                    + folder
                    + Format.PDF.fileName(figure)
                    + "}\n\\caption{"
                    + markup.text(figure.title())
                    + ".}\n\\label{fig:"
                    + figure.name()
                    + "}\n\\end{figure}"
                : "!["
                    + markup.text(figure.altText())
                    + "]("
                    + folder
                    + Format.SVG.fileName(figure)
                    + ")",
        Optional.of(figure));
  }
}
