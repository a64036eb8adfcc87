package catalystbench.harness.snapshots;

import static java.util.Objects.requireNonNullElse;

import catalystbench.harness.footers.FieldNames;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;

/** A Delta table's fields. With column mapping, its files and log have other names for them. */
final class DeltaColumns implements FieldNames {
  private final boolean byId;
  private final Map<List<String>, List<String>> paths = new LinkedHashMap<>();
  private final Map<Long, String> ids = new HashMap<>();
  private final Set<List<String>> structs = new HashSet<>(Set.of(List.of()));

  DeltaColumns(StructType schema, boolean byId) {
    this.byId = byId;
    add(schema, List.of(), List.of());
  }

  static String stored(StructField field) {
    return requireNonNullElse(
        field.getMetadata().getString("delta.columnMapping.physicalName"), field.getName());
  }

  private void add(DataType type, List<String> stored, List<String> current) {
    if (type instanceof StructType struct) {
      structs.add(stored);
      for (StructField field : struct.fields()) {
        List<String> own = within(stored, stored(field));
        paths.put(own, within(current, field.getName()));
        ids.put(field.getMetadata().getLong("delta.columnMapping.id"), field.getName());
        add(field.getDataType(), own, within(current, field.getName()));
      }
    } else if (type instanceof ArrayType array) {
      add(array.getElementType(), stored, current);
    } else if (type instanceof MapType map) {
      add(map.getKeyType(), stored, current);
      add(map.getValueType(), stored, current);
    }
  }

  private static List<String> within(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  /** Each field's current path, by its stored one. */
  Map<List<String>, List<String>> paths() {
    return paths;
  }

  @Override
  public Optional<String> of(List<Type> path) {
    Type field = path.get(path.size() - 1);
    List<String> stored = path.stream().map(Type::getName).toList();
    if (byId && field.getId() != null) {
      return Optional.ofNullable(ids.get((long) field.getId().intValue()));
    }
    // A variant is stored as a struct, of fields that the schema does not list.
    return structs.contains(stored.subList(0, stored.size() - 1))
        ? Optional.ofNullable(paths.get(stored)).map(current -> current.get(current.size() - 1))
        : Optional.of(field.getName());
  }
}
