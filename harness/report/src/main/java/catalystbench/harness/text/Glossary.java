package catalystbench.harness.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/** Gives a lesson's terms their meanings from docs/glossary.md, each where it first appears. */
public final class Glossary {
  /** The terms below this heading are those of the commands, which are also everyday words. */
  private static final String END = "## Commands";

  private static final Pattern ROW = Pattern.compile("(?m)^\\| (?!Term )(.+?) \\| (.+) \\|$");
  private static final Pattern BOLD = Pattern.compile("\\*\\*(.+?)\\*\\*");
  private static final URL FILE = requireNonNull(Glossary.class.getResource("glossary.md"));

  /** A term's use is its name, or a word that its meaning sets in bold. */
  private record Term(Pattern use, String explanation) {}

  private final List<Term> unexplained = new ArrayList<>();

  public Glossary() {
    String text =
        StringUtils.substringBefore(Uncheck.get(() -> IOUtils.toString(FILE, UTF_8)), END);
    ROW.matcher(text).results().forEach(row -> unexplained.add(term(row.group(1), row.group(2))));
  }

  private static Term term(String name, String meaning) {
    String words =
        Stream.concat(Stream.of(name), BOLD.matcher(meaning).results().map(bold -> bold.group(1)))
            .map(word -> Pattern.quote(word.replaceFirst("s$", "")))
            .collect(joining("|"));
    return new Term(
        Pattern.compile("(?i)\\b(" + words + ")[sd]?\\b"),
        name + ": " + meaning.replace("**", "") + ".");
  }

  /** The terms of a text that have not been explained yet, and those that their meanings use. */
  public List<String> explain(String text) {
    List<Term> used = unexplained.stream().filter(term -> term.use().matcher(text).find()).toList();
    unexplained.removeAll(used);
    List<String> explanations = new ArrayList<>();
    for (Term term : used) {
      explanations.add(term.explanation());
      explanations.addAll(explain(term.explanation()));
    }
    return explanations;
  }
}
