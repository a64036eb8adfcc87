package catalystbench.harness.snapshots;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.filters.Field;
import catalystbench.protocol.Json;
import com.fasterxml.jackson.databind.JsonNode;
import io.delta.kernel.data.Row;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which columns a Delta log has the range of, file by file. */
final class DeltaStatistics implements FileStatistics {
  private static final String PREFIX_LENGTH = "delta.dataSkippingStringPrefixLength";

  private final DeltaLog log;
  private final DeltaColumns columns;
  private final Map<Path, Set<List<String>>> byFile = new HashMap<>();

  /** Most files have the same columns. */
  private final Map<Set<List<String>>, Set<List<String>>> distinct = new HashMap<>();

  DeltaStatistics(DeltaLog log, DeltaColumns columns) {
    this.log = log;
    this.columns = columns;
  }

  /** Takes the log's action that added the file. */
  void add(Path file, Row action) {
    int ordinal = action.getSchema().indexOf("stats");
    // Kernel does not read the statistics of a checkpoint that has them only as a struct.
    if (action.isNullAt(ordinal)
        && !Boolean.parseBoolean(log.property("delta.checkpoint.writeStatsAsJson", "true"))) {
      return;
    }
    JsonNode known =
        Json.read(action.isNullAt(ordinal) ? "{}" : action.getString(ordinal), JsonNode.class);
    Set<List<String>> described = new HashSet<>();
    columns
        .paths()
        .forEach(
            (stored, current) -> {
              JsonNode nulls = at(known.path("nullCount"), stored);
              if (at(known.path("minValues"), stored).isValueNode()
                  || (nulls.isNumber() && nulls.equals(known.path("numRecords")))) {
                described.add(Field.key(current));
              }
            });
    byFile.put(file, distinct.computeIfAbsent(described, first -> first));
  }

  private static JsonNode at(JsonNode values, List<String> path) {
    return path.isEmpty() ? values : at(values.path(path.get(0)), path.subList(1, path.size()));
  }

  @Override
  public String keeper() {
    return "The Delta log";
  }

  @Override
  public Optional<Boolean> has(Path file, List<String> column) {
    return Optional.ofNullable(byFile.get(file)).map(known -> known.contains(Field.key(column)));
  }

  @Override
  public int characters(Field field) {
    return Integer.parseInt(log.property(PREFIX_LENGTH, "32"));
  }

  @Override
  public String toKeep(List<Field> fields) {
    return "Add "
        + fields.stream().map(Field::name).collect(joining(" and "))
        + " to the table property delta.dataSkippingStatsColumns";
  }

  @Override
  public String toKeep(Field field, int characters) {
    return "Set the table property " + PREFIX_LENGTH + " to " + characters;
  }
}
