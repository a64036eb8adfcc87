package catalystbench.harness.filters;

import static java.util.stream.Collectors.toSet;

import catalystbench.harness.footers.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Finds the leaf columns that hold Spark's fields. Lists and maps add levels of their own in
 * Parquet.
 */
final class StoredLeaves {
  private final Set<List<String>> wanted;
  private final Set<List<String>> found = new HashSet<>();
  private final List<Field> leaves = new ArrayList<>();

  /** Takes the fields' paths, in which an array adds no name and a map adds "key" or "value". */
  StoredLeaves(MessageType schema, List<List<String>> fields) {
    wanted = fields.stream().map(Field::key).collect(toSet());
    schema.getFields().forEach(column -> walk(column, List.of(), List.of(column.getName())));
    Set<String> columns =
        schema.getFields().stream()
            .map(column -> column.getName().toLowerCase(Locale.ROOT))
            .collect(toSet());
    wanted.removeIf(path -> found.contains(path) || !columns.contains(path.get(0)));
  }

  List<Field> leaves() {
    return leaves;
  }

  /** The fields whose column the file has, but without them. */
  Set<List<String>> missing() {
    return wanted;
  }

  private void walk(Type type, List<String> parent, List<String> inSpark) {
    List<String> path = within(parent, type.getName());
    if (wanted.contains(Field.key(inSpark))
        && !(type.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation)) {
      found.add(Field.key(inSpark));
      leaves.add(new Field(path, ValueType.of(type), false));
      return;
    }
    if (type.isPrimitive()) {
      return;
    }
    GroupType group = type.asGroupType();
    LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
    if (logical instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
      Type repeated = group.getType(0);
      // In the older forms of a list, the repeated field is itself the element.
      if (repeated.isPrimitive()
          || repeated.asGroupType().getFieldCount() > 1
          || repeated.getName().equals("array")
          || repeated.getName().equals(group.getName() + "_tuple")) {
        walk(repeated, path, inSpark);
      } else {
        walk(repeated.asGroupType().getType(0), within(path, repeated.getName()), inSpark);
      }
    } else if (logical instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
        || logical instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation) {
      GroupType entry = group.getType(0).asGroupType();
      for (int i = 0; i < entry.getFieldCount(); i++) {
        walk(
            entry.getType(i),
            within(path, entry.getName()),
            within(inSpark, i == 0 ? "key" : "value"));
      }
    } else {
      group.getFields().forEach(child -> walk(child, path, within(inSpark, child.getName())));
    }
  }

  private static List<String> within(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }
}
