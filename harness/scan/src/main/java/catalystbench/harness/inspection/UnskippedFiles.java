package catalystbench.harness.inspection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.TableSchema;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.predictions.FileRange;
import catalystbench.harness.snapshots.FileStatistics;
import catalystbench.harness.support.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Says where a table's own statistics fail to rule files out, what would mend that, and what that
 * would save.
 */
final class UnskippedFiles {
  private final Inspection inspection;
  private final FileStatistics statistics;
  private final Map<Path, List<RowGroupFinding>> opened;

  private UnskippedFiles(Inspection inspection, FileStatistics statistics) {
    this.inspection = inspection;
    this.statistics = statistics;
    this.opened =
        inspection.rowGroups().stream()
            .filter(RowGroupFinding::opened)
            .collect(groupingBy(group -> group.file().path()));
  }

  /** Nothing for a bound, which does not tell which files Spark opens. */
  static List<String> of(Inspection inspection) {
    return inspection
        .snapshot()
        .filter(any -> inspection.exact())
        .map(table -> new UnskippedFiles(inspection, table.statistics()).sentences())
        .orElse(List.of());
  }

  private List<String> sentences() {
    List<Field> tested =
        inspection
            .plan()
            .condition()
            .tests()
            .map(Condition.Test::field)
            .distinct()
            .filter(
                field ->
                    !field.partition()
                        && !Set.of(ValueType.Kind.BOOLEAN, ValueType.Kind.OTHER)
                            .contains(field.type().kind()))
            .toList();
    List<String> sentences = new ArrayList<>();
    List<Field> lacking =
        tested.stream().filter(field -> !without(List.of(field)).isEmpty()).toList();
    if (!lacking.isEmpty()) {
      List<Path> files = without(lacking);
      sentences.add(
          "%s has no statistics for %s in %s of the %s that Spark opens. %s"
              .formatted(
                  statistics.keeper(),
                  lacking.stream().map(Field::name).collect(joining(" or ")),
                  Text.count(files.size()),
                  Text.count(opened.size(), "file"),
                  saving(
                      statistics.toKeep(lacking), files.stream().filter(this::ruledOut).toList())));
    }
    tested.stream()
        .filter(field -> field.type().kind() == ValueType.Kind.STRING)
        .forEach(field -> cutShort(field).ifPresent(sentences::add));
    return sentences;
  }

  /** The files that have values of one of these, of which the table has no range. */
  private List<Path> without(List<Field> fields) {
    return opened.keySet().stream()
        .filter(
            file ->
                fields.stream()
                    .anyMatch(
                        field ->
                            !statistics.has(file, field.path()).orElse(true)
                                && inspection.read(
                                    file,
                                    open -> TableSchema.typeIn(open.schema(), field).isPresent())))
        .toList();
  }

  private boolean ruledOut(Path file) {
    return inspection.read(file, open -> new FileRange(open).rulesOut(inspection.plan().pushed()));
  }

  private Optional<String> cutShort(Field field) {
    int kept = statistics.characters(field);
    Map<Path, Integer> lengths = new HashMap<>();
    opened.forEach(
        (file, groups) -> {
          if (groups.stream().allMatch(group -> group.predicted().rows() == 0)
              && statistics.has(file, field.path()).orElse(false)
              && ruledOut(file)) {
            lengths.put(file, inspection.read(file, open -> new FileRange(open).characters(field)));
          }
        });
    lengths.values().removeIf(length -> length <= kept);
    return lengths.values().stream()
        .max(Comparator.naturalOrder())
        .map(
            longest ->
                "%s keeps only the first %s characters of each file's least and greatest %s, which are too few to tell the files apart. %s"
                    .formatted(
                        statistics.keeper(),
                        kept,
                        field.name(),
                        saving(statistics.toKeep(field, longest), List.copyOf(lengths.keySet()))));
  }

  private String saving(String step, List<Path> spared) {
    if (spared.isEmpty()) {
      return "By the ranges in their footers, statistics there would rule none of them out.";
    }
    long bytes =
        spared.stream()
            .flatMap(file -> requireNonNull(opened.get(file)).stream())
            .mapToLong(RowGroupFinding::predictedBytes)
            .sum();
    return "%s, and write the files again. Spark would then open %s instead of %s%s."
        .formatted(
            step,
            Text.count(opened.size() - spared.size(), "file"),
            Text.count(opened.size()),
            bytes == 0 ? "" : ", and read " + Text.count(bytes, "byte") + " less");
  }
}
