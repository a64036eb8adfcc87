package catalystbench.harness.filters;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the names given to {@code --select}. */
public final class SelectList {
  private static final Pattern ITEM = Pattern.compile("(?:`[^`]*+`|[^,])++");
  private static final Pattern PART = Pattern.compile("(?:`[^`]*+`|[^.])++");

  private SelectList() {}

  /** Nothing or a star selects every column, and {@code count(*)} none. */
  public static List<Field> parse(String list, TableSchema schema) {
    if (list.isBlank()) {
      return schema.columns();
    }
    return ITEM.matcher(list)
        .results()
        .map(item -> item.group().strip())
        .filter(item -> !item.isEmpty())
        .flatMap(item -> fields(item, schema))
        .distinct()
        .toList();
  }

  private static Stream<Field> fields(String item, TableSchema schema) {
    if (item.equals("*")) {
      return schema.columns().stream();
    }
    if (item.matches("(?i)count\\( *[*1] *\\)")) {
      return Stream.empty();
    }
    List<String> path =
        PART.matcher(item).results().map(part -> unquoted(part.group().strip())).toList();
    return Stream.of(
        Optional.of(path)
            .filter(parts -> !parts.isEmpty())
            .flatMap(schema::find)
            .or(() -> schema.find(List.of(item)))
            .orElseGet(() -> schema.resolve(path.isEmpty() ? List.of(item) : path)));
  }

  private static String unquoted(String name) {
    return name.matches("(?s)([`\"']).*\\1")
        ? name.substring(1, name.length() - 1).replace("``", "`")
        : name;
  }
}
