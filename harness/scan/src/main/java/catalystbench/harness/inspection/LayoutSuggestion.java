package catalystbench.harness.inspection;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.support.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Says which layout would let a pushed filter skip and about how much, or that none would. */
final class LayoutSuggestion {
  private static final int MOST_SAMPLES = 8;

  /** If more than this share of the rows passes, no layout is worth writing. */
  private static final double NEARLY_ALL = 0.9;

  /** Parquet's writers end a page after so many rows, by default. */
  private static final long ROWS_PER_PAGE = 20_000;

  private final Field field;
  private final List<RowGroupFinding> groups;
  private final List<ColumnSample> samples;

  private LayoutSuggestion(
      Inspection inspection, Field field, Condition test, List<RowGroupFinding> groups) {
    this.field = field;
    this.groups = groups;
    int count = Math.min(MOST_SAMPLES, groups.size());
    this.samples =
        IntStream.range(0, count)
            .mapToObj(i -> groups.get((int) ((long) i * groups.size() / count)))
            .map(
                group ->
                    inspection.read(
                        group.file().path(),
                        file -> ColumnSample.of(file, group.index(), field, test)))
            .toList();
  }

  /** Takes the fields whose tests reach the reader. */
  static String of(Inspection inspection, List<Field> fields) {
    List<RowGroupFinding> groups =
        inspection.rowGroups().stream().filter(group -> group.rows() > 0).toList();
    if (groups.isEmpty()) {
      return "There are no rows to skip.";
    }
    List<Condition> parts =
        inspection.plan().pushed().conjuncts().stream()
            .filter(part -> part.leaves().allMatch(Condition.Test.class::isInstance))
            .toList();
    List<LayoutSuggestion> suggestions = new ArrayList<>();
    for (Field field : fields) {
      List<Condition> own =
          parts.stream().filter(part -> part.fields().equals(List.of(field))).toList();
      if (!own.isEmpty()) {
        suggestions.add(new LayoutSuggestion(inspection, field, Condition.all(own), groups));
      }
    }
    return suggestions.stream()
        .min(
            Comparator.comparingDouble(
                remedy ->
                    remedy.basis() == ColumnSample.Basis.NOTHING ? NEARLY_ALL : remedy.share()))
        .map(remedy -> remedy.text(fields.size() == 1 ? "it" : remedy.field.name()))
        .orElse("Sorting by one column would not help, since a row can pass by another.");
  }

  private double share() {
    return samples.stream().mapToDouble(ColumnSample::share).average().orElseThrow();
  }

  private ColumnSample.Basis basis() {
    return Collections.max(samples.stream().map(ColumnSample::basis).toList());
  }

  private String text(String name) {
    List<String> falseRanges =
        samples.stream().map(ColumnSample::falseRange).filter(range -> !range.isEmpty()).toList();
    if (!falseRanges.isEmpty()) {
      return "It is sorted well enough, but row groups claim the range %s and hold less, as with a Polars Enum. Write %s as a plain string, and Spark can skip about %s of the row groups."
          .formatted(
              falseRanges.get(0),
              field.name(),
              percent(falseRanges.size() / (double) samples.size()));
    }
    if (basis() == ColumnSample.Basis.NOTHING) {
      return "The metadata does not show how many rows pass. 'catalyst-bench advise' measures whether another layout would help.";
    }
    boolean counted = basis() == ColumnSample.Basis.ROWS;
    String passing =
        (counted && samples.size() == groups.size() ? "" : "about ")
            + percent(share())
            + " of "
            + (counted
                ? "the rows pass"
                : basis() == ColumnSample.Basis.RANGE
                    ? "its range passes"
                    : "its distinct values pass");
    if (share() > NEARLY_ALL) {
      return "No layout would help%s."
          .formatted(
              counted
                  ? ": " + passing
                  : ", unless most rows hold the few values that fail: " + passing);
    }
    String gain =
        ": %s, so Spark could skip up to %s%s"
            .formatted(
                passing,
                percent(1 - share()),
                counted ? "." : " if the values are equally common.");
    if (samples.stream().allMatch(ColumnSample::sorted)) {
      return "%s is sorted%s, so smaller row groups or a page index would help%s"
          .formatted(
              StringUtils.capitalize(name.equals("it") ? name : "the column " + name),
              groups.size() == 1 ? "" : " within each row group",
              gain);
    }
    ChunkMetadata has = groups.get(0).metadata().get(field);
    boolean onePiece =
        groups.size() == 1
            && !(has != null && has.pageIndex() && groups.get(0).rows() > ROWS_PER_PAGE);
    return (onePiece
            ? "One row group is read whole in any order. Write smaller ones, sorted by "
            : "Sort or partition by ")
        + name
        + gain;
  }

  private static String percent(double share) {
    return Text.percent(Math.round(share * 1e6), 1_000_000);
  }
}
