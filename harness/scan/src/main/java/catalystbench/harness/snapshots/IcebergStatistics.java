package catalystbench.harness.snapshots;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.filters.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types.NestedField;

/** The ranges in an Iceberg table's manifests. */
record IcebergStatistics(IcebergSnapshot snapshot) implements FileStatistics {
  @Override
  public String keeper() {
    return "Iceberg's metadata";
  }

  @Override
  public Optional<Boolean> has(Path file, List<String> column) {
    DataFile listed = snapshot.listed(file);
    return Optional.of(
        IcebergReader.find(snapshot.table(), column)
            .map(NestedField::fieldId)
            .filter(
                id ->
                    (listed.lowerBounds() != null && listed.lowerBounds().containsKey(id))
                        || (listed.nullValueCounts() != null
                            && listed.nullValueCounts().getOrDefault(id, -1L)
                                == listed.recordCount()))
            .isPresent());
  }

  @Override
  public int characters(Field field) {
    return MetricsConfig.forTable(snapshot.table()).columnMode(String.join(".", field.path()))
            instanceof MetricsModes.Truncate cut
        ? cut.length()
        : Integer.MAX_VALUE;
  }

  @Override
  public String toKeep(List<Field> fields) {
    return set(fields, "full");
  }

  @Override
  public String toKeep(Field field, int characters) {
    return set(List.of(field), "truncate(" + characters + ")");
  }

  private static String set(List<Field> fields, String mode) {
    return fields.stream()
        .map(
            field ->
                TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX + String.join(".", field.path()))
        .collect(joining(" and ", "Set the table property ", " to " + mode));
  }
}
