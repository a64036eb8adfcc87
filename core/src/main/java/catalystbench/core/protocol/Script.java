package catalystbench.core.protocol;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A query in SQL or Python, with all that it needs. It gets a Spark session of its own.
 *
 * @param tables the files behind each view, by its name
 * @param before statements that set the session up
 * @param pythonFile where the query lies, if it is Python; else empty
 */
public record Script(
    Map<String, Input> tables, List<String> before, String query, String pythonFile) {
  /** One in SQL. */
  public Script(Map<String, Input> tables, List<String> before, String query) {
    this(tables, before, query, "");
  }

  /** A file or folder, with the format and options under which Spark reads it. */
  public record Input(String path, String format, Map<String, String> options) {}

  /** The same set-up with another query. */
  public Script asking(String other) {
    return new Script(tables, before, other, pythonFile);
  }

  /** Whether the pattern is found in any of its statements, in either case. */
  public boolean mentions(String pattern) {
    Pattern wanted = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    return Stream.concat(before.stream(), Stream.of(query))
        .anyMatch(text -> wanted.matcher(text).find());
  }
}
