package catalystbench.harness.templates;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import catalystbench.harness.tables.Markup;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A Markdown or LaTeX text with names in double braces. */
public record Template(Path path, Markup markup, String text) {
  private static final int MOST_BYTES = 5_000_000;

  /** Braces around anything else, as in {@code {{\bf x}}}, belong to the text. */
  private static final Pattern TAG =
      Pattern.compile(
          "\\{\\{(!?)(\\h*+((?:\\d{1,3}:)?[A-Za-z][\\w./@+%-]{0,200}+)(?<![./])\\h*+)\\}\\}");

  private static final Pattern FENCE = Pattern.compile("\\s*(```|~~~)[^`]*");
  private static final Pattern VERBATIM =
      Pattern.compile("\\s*\\\\(begin|end)\\{(verbatim|lstlisting|minted)\\}.*", Pattern.DOTALL);

  /** A template with its names filled in. */
  public record Filled(
      String text, Set<String> names, List<Figure> figures, List<String> warnings) {}

  public static Template read(Path path) throws IOException {
    String name = outputName(path).toLowerCase(Locale.ROOT);
    String text = text(path);
    if (!name.matches(".*\\.(md|markdown|qmd|rmd|tex)")) {
      throw new BadInputException(
          path + " is neither Markdown nor LaTeX. Its name must end in .md or .tex.");
    }
    return new Template(path, name.endsWith(".tex") ? Markup.LATEX : Markup.MARKDOWN, text);
  }

  /** A text file as any editor saves it, with plain line ends. */
  public static String text(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new BadInputException(
          path
              + (Files.exists(path)
                  ? " is not a file. The template comes first, then the runs."
                  : " does not exist."));
    }
    if (Files.size(path) > MOST_BYTES) {
      throw new BadInputException(
          path + " is longer than " + Text.count(MOST_BYTES, "byte") + ", which is the limit.");
    }
    try {
      return Files.readString(path).replaceFirst("^\\uFEFF", "").replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new BadInputException(path + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }

  public static String outputName(Path path) {
    return String.valueOf(path.getFileName()).replaceFirst("\\.(mustache|template|tmpl|in)$", "");
  }

  /**
   * @deprecated Use {@link #fill(TemplateNames)}.
   */
  @Deprecated
  public Filled fill(Values values) {
    return fill(values.names());
  }

  public Filled fill(TemplateNames values) {
    List<String> errors = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    Map<String, Value> used = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>();
    boolean inBlock = false;
    for (String line : text.split("\n", -1)) {
      inBlock ^= (markup == Markup.LATEX ? VERBATIM : FENCE).matcher(line).matches();
      boolean verbatim = inBlock;
      String place = path + ", line " + (lines.size() + 1) + ": ";
      if (Pattern.compile("\\{\\{\\h*+[A-Za-z][\\w-]*+[./][\\w./@-]++\\h*+(\\}(?!\\})|$)")
              .matcher(line)
              .find()
          && markup == Markup.MARKDOWN
          && !verbatim) {
        errors.add(place + "a name lacks its closing }}.");
      }
      lines.add(
          TAG.matcher(line)
              .replaceAll(
                  tag -> {
                    String name = tag.group(3);
                    Optional<Value> value = values.find(name).filter(any -> tag.group(1).isEmpty());
                    if (value.isPresent()) {
                      used.put(name, value.get());
                      boolean inCode =
                          verbatim
                              || (markup == Markup.MARKDOWN
                                  && StringUtils.countMatches(line.substring(0, tag.start()), '`')
                                          % 2
                                      == 1);
                      return Matcher.quoteReplacement(
                          inCode ? value.get().plain() : value.get().marked().apply(markup));
                    }
                    if (tag.group(1).isEmpty()) {
                      if (name.matches(".*[./].*") || values.mentions(name)) {
                        errors.add(place + name + " " + values.refusal(name));
                      } else {
                        warnings.add(
                            place
                                + tag.group()
                                + " is no name, and stays as it is. Write {{!"
                                + name
                                + "}} to say so.");
                      }
                    }
                    return Matcher.quoteReplacement("{{" + tag.group(2) + "}}");
                  }));
    }
    if (!errors.isEmpty()) {
      errors.add("For braces that belong to the text, write {{! in place of {{.");
      throw new BadInputException(errors);
    }
    return new Filled(
        String.join("\n", lines),
        used.keySet(),
        used.values().stream().flatMap(value -> value.figure().stream()).toList(),
        warnings);
  }

  /** The text with a remark at its end, inside the document. */
  public String remarking(String filled, String remark) {
    int end = markup == Markup.LATEX ? filled.lastIndexOf("\\end{document}") : -1;
    return (end < 0 ? filled : filled.substring(0, end)).stripTrailing()
        + "\n\n"
        + (markup == Markup.LATEX
            ? "\\emph{" + markup.text(remark) + "}"
            : "*" + markup.text(remark) + "*")
        + "\n"
        + (end < 0 ? "" : filled.substring(end));
  }
}
