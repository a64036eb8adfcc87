package catalystbench.harness.inspection;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.Operator;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.predictions.Mechanism;
import catalystbench.harness.predictions.ScanReader;
import catalystbench.harness.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.schema.MessageType;

/** Sums an inspection up in plain sentences. */
public final class InspectionFindings {
  private final Inspection inspection;
  private final ScanPlan plan;
  private final List<PushdownBlocker> obstacles;
  private final List<Condition.Test> pushed;

  private InspectionFindings(Inspection inspection) {
    this.inspection = inspection;
    this.plan = inspection.plan();
    Set<MessageType> schemas = inspection.inventory().schemas().keySet();
    ScanReader reader = FooterScan.reader(inspection.snapshot(), plan);
    this.obstacles =
        schemas.stream()
            .flatMap(schema -> PushdownBlocker.in(plan, reader, schema).stream())
            .distinct()
            .toList();
    this.pushed =
        schemas.stream()
            .flatMap(schema -> SkipReasons.pushedTests(plan, reader, schema).stream())
            .distinct()
            .toList();
  }

  public static List<String> of(Inspection inspection) {
    return inspection.readable()
        ? new InspectionFindings(inspection).sentences()
        : inspection.unreadable();
  }

  private List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    long read = inspection.sum(RowGroupFinding::predictedBytes);
    long missed = read - inspection.sum(RowGroupFinding::idealBytes);
    boolean skips =
        inspection.rowGroups().stream()
            .anyMatch(group -> group.predicted().skippedBy().isPresent());
    if (!inspection.exact()) {
      sentences.add(
          "This is a bound, not an exact prediction: %s. Spark reads at most %s; --verify measures how many."
              .formatted(
                  String.join("; ", plan.doubts()),
                  Text.count(inspection.predictedBytes(), "byte")));
    }
    if (plan.condition().equals(Condition.always())) {
      sentences.add(unfiltered());
    } else if (plan.condition().equals(Condition.never())) {
      sentences.add("This filter is never true, so Spark reads nothing.");
    } else if (skips) {
      sentences.add(skipping());
    } else if (inspection.exact()) {
      sentences.add(skippingNothing(missed > 0));
    }
    if (fetchesMore()) {
      sentences.add(
          "Iceberg fetches a file of up to 1 MiB whole, so within such files no column or row group saves bytes.");
    }
    sentences.addAll(UnskippedFiles.of(inspection));
    if (missed > 0) {
      sentences.add(
          "Missed skip: the metadata would let Spark leave %s%s unread (%s), but %s. %s"
              .formatted(
                  inspection.exact() ? "" : "up to ",
                  Text.count(missed, "more byte"),
                  Text.percent(missed, read),
                  causes(),
                  remedies()));
    }
    return sentences;
  }

  private boolean fetchesMore() {
    return inspection.rowGroups().stream()
        .anyMatch(
            group ->
                group.predictedBytes() == group.totalBytes()
                    && group.predictedBytes()
                        > (group.predicted().rows() == 0 ? 0 : group.columnBytes()));
  }

  private String unfiltered() {
    long total = inspection.sum(RowGroupFinding::totalBytes);
    long read = inspection.sum(RowGroupFinding::predictedBytes);
    return read == total
        ? "With %sno filter, Spark reads everything."
            .formatted(fetchesMore() ? "" : "every column and ")
        : "With no filter, only column pruning saves: Spark reads %s of the bytes."
            .formatted(Text.percent(read, total));
  }

  private String skipping() {
    long columns = inspection.sum(RowGroupFinding::columnBytes);
    List<String> ways = new ArrayList<>();
    for (Mechanism mechanism : Mechanism.values()) {
      long count =
          inspection.rowGroups().stream()
              .filter(group -> group.skippedBy().equals(mechanism.label()))
              .count();
      if (count > 0) {
        String groups = Text.count(count, "row group");
        ways.add(
            switch (mechanism) {
              case PARTITION ->
                  groups + (inspection.snapshot().isPresent() ? " by partition" : " by directory");
              case FILE_STATISTICS -> groups + " by the table's file statistics";
              case STATISTICS -> groups + " by statistics";
              case DICTIONARY -> groups + " by dictionary";
              case BLOOM -> groups + " by Bloom filter";
              case PAGE_INDEX -> "pages of " + groups + " by page index";
            });
      }
    }
    String share =
        columns == 0 || fetchesMore()
            ? Text.percent(
                    inspection.sum(RowGroupFinding::rows) - inspection.predictedRows(),
                    inspection.sum(RowGroupFinding::rows))
                + " of the rows"
            : Text.percent(
                    Math.max(0, columns - inspection.sum(RowGroupFinding::predictedBytes)), columns)
                + " of its columns' bytes";
    return "This filter skips %s%s: %s."
        .formatted(inspection.exact() ? "" : "at least ", share, String.join(", ", ways));
  }

  private String skippingNothing(boolean missedSkipFollows) {
    if (!pushed.isEmpty()) {
      List<Field> fields = pushed.stream().map(Condition.Test::field).distinct().toList();
      return "This filter is pushed but skips nothing: %s.%s"
          .formatted(
              fields.stream().map(this::whyNot).collect(joining("; ")),
              missedSkipFollows ? "" : " " + LayoutSuggestion.of(inspection, fields));
    }
    if (obstacles.isEmpty()) {
      return plan.condition().fields().stream().allMatch(Field::partition)
          ? "This filter skips nothing: every directory passes it."
          : "This filter skips nothing: no part of it can be tested on directories alone or on the files' metadata alone.";
    }
    return missedSkipFollows
        ? "This filter skips nothing."
        : "This filter skips nothing: %s. The metadata shows no gain from changing that alone."
            .formatted(causes());
  }

  private String whyNot(Field field) {
    List<ChunkMetadata> chunks =
        inspection.rowGroups().stream()
            .filter(group -> group.rows() > 0)
            .map(group -> group.metadata().get(field))
            .filter(Objects::nonNull)
            .toList();
    long described = chunks.stream().filter(ChunkMetadata::statistics).count();
    String statistics =
        described == 0
            ? field.name() + " has no statistics"
            : described < chunks.size()
                ? "%s has statistics in only %s of %s"
                    .formatted(
                        field.name(), Text.count(described), Text.count(chunks.size(), "row group"))
                : "the statistics of " + field.name() + " rule out no row group";
    if (!chunks.stream().allMatch(ChunkMetadata::wholeDictionary)) {
      return statistics
          + (chunks.stream().anyMatch(ChunkMetadata::bloomFilter)
              ? ", and no Bloom filter rules one out"
              : ", and not every chunk has a dictionary of all its values");
    }
    return statistics
        + ", and "
        + pushed.stream()
            .filter(
                test ->
                    test.field().equals(field)
                        && test.operator() == Operator.EQUAL
                        && plan.pushed().conjuncts().contains(test))
            .findFirst()
            .map(test -> test.operands() + " is in every dictionary")
            .orElse("no dictionary rules out a row group");
  }

  private String causes() {
    return obstacles.stream().map(PushdownBlocker::cause).distinct().collect(joining("; "));
  }

  private String remedies() {
    return obstacles.stream().map(PushdownBlocker::remedy).distinct().collect(joining(" "));
  }
}
