package catalystbench.harness.filters;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.footers.FieldNames;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import catalystbench.protocol.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * The columns of a table whose files may differ, and the rules by which Spark finds them by name.
 */
public final class TableSchema {
  private final Map<MessageType, Path> schemas;
  private final List<Field> partitions;

  private final DeclaredSchemas declared;

  /** The children of each struct that has been searched, by their names in lower case. */
  private final IdentityHashMap<Type, Map<String, List<Type>>> indexes = new IdentityHashMap<>();

  /**
   * Takes each distinct schema with a file that has it, in file order, and each in Spark's JSON,
   * with an empty text for files that have none.
   */
  public TableSchema(Map<MessageType, Path> schemas, FileTree tree, Set<String> sparkSchemas) {
    this.declared = new DeclaredSchemas(sparkSchemas);
    this.schemas = schemas;
    this.partitions =
        tree.partitionColumns().stream()
            .map(column -> new Field(List.of(column), PartitionValues.type(tree, column), true))
            .toList();
  }

  /** Every top-level column of any file, then the partition columns. */
  public List<Field> columns() {
    Map<String, Field> byName = new LinkedHashMap<>();
    for (MessageType schema : schemas.keySet()) {
      for (Type column : schema.getFields()) {
        byName.putIfAbsent(
            column.getName().toLowerCase(Locale.ROOT),
            new Field(List.of(column.getName()), ValueType.of(column), false));
      }
    }
    byName.keySet().removeIf(name -> declared.hides(name) || name.endsWith(FieldNames.UNUSED));
    partitions.forEach(column -> byName.put(column.path().get(0).toLowerCase(Locale.ROOT), column));
    return List.copyOf(byName.values());
  }

  /** Resolves a name written as in Spark SQL. */
  public Field resolve(String sql) {
    if (Parser.parse(sql) instanceof Expression.Name name) {
      return resolve(name.parts());
    }
    throw new BadInputException(sql + " is not a column name.");
  }

  public Field resolve(List<String> path) {
    return find(path).orElseThrow(() -> new BadInputException(unknown(path)));
  }

  public Optional<Field> find(List<String> path) {
    for (Field partition : partitions) {
      if (path.size() == 1 && partition.path().get(0).equalsIgnoreCase(path.get(0))) {
        return Optional.of(partition);
      }
    }
    if (declared.hides(path.get(0))) {
      return Optional.empty();
    }
    return schemas.keySet().stream()
        .map(schema -> descend(schema, path, this::index))
        .filter(types -> !types.isEmpty())
        .findFirst()
        .map(
            types ->
                new Field(
                    types.stream().map(Type::getName).toList(),
                    ValueType.of(types.get(types.size() - 1)),
                    false))
        .or(
            () ->
                collectionAround(path)
                    .map(whole -> new Field(path, ValueType.of(ValueType.Kind.OTHER), false)));
  }

  /** The list or map that the path leads into. Only Spark knows what the rest of it means. */
  Optional<Field> collectionAround(List<String> path) {
    for (int length = 1; length < path.size(); length++) {
      for (MessageType schema : schemas.keySet()) {
        List<Type> types = descend(schema, path.subList(0, length), this::index);
        if (!types.isEmpty()
            && !types.get(length - 1).isPrimitive()
            && children(types.get(length - 1)).isEmpty()) {
          return find(path.subList(0, length));
        }
      }
    }
    return Optional.empty();
  }

  /** Each distinct one among the files. */
  public Set<MessageType> schemas() {
    return schemas.keySet();
  }

  /** Why tests on the field may not be pushed as its type in Parquet suggests. */
  Optional<String> surprise(Field field) {
    return declared.surprise(field);
  }

  /** The field as one file has it, if it does. */
  public static Optional<Type> typeIn(MessageType schema, Field field) {
    return last(pathIn(schema, field));
  }

  /** The same with the structs around it, outermost first; empty if the file lacks it. */
  public static List<Type> pathIn(MessageType schema, Field field) {
    return descend(
        schema,
        field.path(),
        (parent, name) ->
            children(parent).stream()
                .filter(child -> child.getName().equalsIgnoreCase(name))
                .toList());
  }

  private static Optional<Type> last(List<Type> types) {
    return types.isEmpty() ? Optional.empty() : Optional.of(types.get(types.size() - 1));
  }

  private List<Type> index(Type parent, String name) {
    return indexes
        .computeIfAbsent(
            parent,
            any ->
                children(parent).stream()
                    .collect(groupingBy(child -> child.getName().toLowerCase(Locale.ROOT))))
        .getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }

  /** The types along the path, or none if the schema lacks it. */
  private static List<Type> descend(
      MessageType schema, List<String> path, BiFunction<Type, String, List<Type>> named) {
    List<Type> types = new ArrayList<>();
    Type parent = schema;
    for (String part : path) {
      List<Type> matches = named.apply(parent, part);
      if (matches.isEmpty()) {
        return List.of();
      }
      if (matches.size() > 1) {
        throw new BadInputException(
            "The name %s is ambiguous: Spark ignores letter case, and a file has %s."
                .formatted(part, matches.stream().map(Type::getName).collect(joining(" and "))));
      }
      parent = matches.get(0);
      types.add(parent);
    }
    return types;
  }

  /** Only structs have named fields. */
  private static List<Type> children(Type type) {
    boolean struct =
        type instanceof MessageType
            || (!type.isPrimitive()
                && type.getLogicalTypeAnnotation() == null
                && !type.isRepetition(Type.Repetition.REPEATED));
    return struct ? type.asGroupType().getFields() : List.of();
  }

  private static List<Type> used(Type group) {
    return group.asGroupType().getFields().stream()
        .filter(field -> !field.getName().endsWith(FieldNames.UNUSED))
        .toList();
  }

  /** Why Spark's reading of this field cannot be foreseen, where files disagree about it. */
  public Optional<String> conflict(Field field) {
    if (field.partition()) {
      return Optional.empty();
    }
    Map<String, Path> shapes = new LinkedHashMap<>();
    schemas.forEach(
        (schema, file) -> {
          Optional<Type> type = last(descend(schema, field.path(), this::index));
          if (type.isPresent()
              || (field.path().size() > 1 && !index(schema, field.path().get(0)).isEmpty())) {
            shapes.putIfAbsent(type.map(TableSchema::shape).orElse("missing"), file);
          }
        });
    return shapes.size() < 2
        ? Optional.empty()
        : Optional.of(
            field.name()
                + " is "
                + shapes.entrySet().stream()
                    .limit(2)
                    .map(shape -> shape.getKey() + " in " + shape.getValue())
                    .collect(joining(" but ")));
  }

  private static String shape(Type type) {
    if (!type.isPrimitive()) {
      return used(type).stream()
          .map(child -> shape(child))
          .collect(joining(", ", "a group of (", ")"));
    }
    ValueType value = ValueType.of(type);
    return value.kind() == ValueType.Kind.INTEGER
        ? "INT" + value.precision()
        : ValueType.describe(type);
  }

  /** Says that there is no such column. */
  String unknown(List<String> path) {
    Set<String> names = new LinkedHashSet<>();
    schemas.keySet().forEach(schema -> collectNames(schema, "", names));
    partitions.forEach(column -> names.add(column.name()));
    String typed = String.join(".", path);
    String suggestion = Text.suggestion(typed, names);
    return "There is no column "
        + typed
        + "."
        + (!suggestion.isEmpty()
            ? suggestion
            : " The columns are "
                + names.stream().limit(30).collect(joining(", "))
                + (names.size() > 30 ? " and more." : "."));
  }

  private static void collectNames(Type parent, String prefix, Set<String> names) {
    for (Type child : children(parent).isEmpty() ? List.<Type>of() : used(parent)) {
      String name = prefix + Names.quoteIfNeeded(child.getName());
      names.add(name);
      collectNames(child, name + ".", names);
    }
  }
}
