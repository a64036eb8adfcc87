package catalystbench.harness.filters;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.footers.ValueType;
import catalystbench.protocol.Names;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A column, or a field of a struct, spelt as the files spell it.
 *
 * @param partition whether its values come from folder names
 */
public record Field(List<String> path, ValueType type, boolean partition) {

  public String name() {
    return path.stream().map(Names::quoteIfNeeded).collect(joining("."));
  }

  /** The name as it is safe to put into a query. */
  public String sql() {
    return path.stream().map(Names::quote).collect(joining("."));
  }

  /** Whether this leaf column of a file is this field or lies inside it, in any letter case. */
  public boolean covers(String[] leaf) {
    return leaf.length >= path.size()
        && IntStream.range(0, path.size()).allMatch(i -> path.get(i).equalsIgnoreCase(leaf[i]));
  }

  /** A path as Spark matches it, in any letter case. */
  public static List<String> key(List<String> path) {
    return path.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
  }

  /** The whole column that it is or lies in. */
  Field column() {
    return path.size() == 1
        ? this
        : new Field(path.subList(0, 1), ValueType.of(ValueType.Kind.OTHER), false);
  }
}
