package catalystbench.harness.inspection;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.predictions.RowGroupReading;
import catalystbench.harness.predictions.ScanReader;
import catalystbench.harness.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.MessageType;

/** Says why one row group is skipped or must be read. */
final class SkipReasons {
  private static final int MOST_RANGES = 3;
  private static final int LONGEST_VALUE = 30;

  /** What is shown of a long start that the two ends of a range share. */
  private static final int SHARED_END = 12;

  private SkipReasons() {}

  /** The user's own tests that reach the reader of such a file, without those that Spark adds. */
  static List<Condition.Test> pushedTests(ScanPlan plan, ScanReader reader, MessageType schema) {
    Set<Condition.Test> written = plan.condition().tests().collect(toSet());
    return plan.pushed().conjuncts().stream()
        .filter(part -> reader.tests(part, schema))
        .flatMap(Condition::tests)
        .filter(test -> written.contains(test) && reader.tests(test, schema))
        .toList();
  }

  /**
   * Takes the chunk of each column that a pushed test is on, and whether the reader uses page
   * indexes.
   */
  static String of(
      ScanPlan plan,
      BlockMetaData block,
      RowGroupReading reading,
      Map<Field, ColumnChunkMetaData> tested,
      boolean byPage) {
    if (reading.skippedBy().isEmpty()) {
      if (block.getRowCount() == 0 || reading.rows() == 0) {
        return block.getRowCount() == 0 ? "it has no rows" : "the filter is never true";
      }
      return tested.isEmpty()
          ? plan.condition().equals(Condition.always())
              ? "there is no filter"
              : "no test of the filter reaches the reader"
          : each(
              tested,
              (field, chunk) -> range(field, chunk) + consulted(ChunkMetadata.of(chunk), byPage));
    }
    String names =
        tested.isEmpty()
            ? "the filter's columns"
            : tested.keySet().stream().map(Field::name).collect(joining(" and "));
    return switch (reading.skippedBy().get()) {
      case PARTITION ->
          byPage ? "its directory fails the filter" : "its partition fails the filter";
      case FILE_STATISTICS -> "the table's statistics of its file rule it out";
      case STATISTICS ->
          tested.isEmpty()
              ? "a column that the filter needs is missing or null"
              : each(tested, SkipReasons::range);
      case DICTIONARY -> "no value in the dictionary of " + names + " passes";
      case BLOOM -> "the Bloom filter of " + names + " has no such value";
      case PAGE_INDEX ->
          reading.rows() == 0
              ? "no page's range of " + names + " passes"
              : "only the pages of rows %s have a range of %s that passes"
                  .formatted(rows(reading.keptRows()), names);
    };
  }

  private static String each(
      Map<Field, ColumnChunkMetaData> tested, BiFunction<Field, ColumnChunkMetaData, String> text) {
    return tested.entrySet().stream()
        .map(chunk -> text.apply(chunk.getKey(), chunk.getValue()))
        .collect(joining("; "));
  }

  private static String range(Field field, ColumnChunkMetaData chunk) {
    org.apache.parquet.column.statistics.Statistics<?> known = chunk.getStatistics();
    if (!known.hasNonNullValue()) {
      return field.name()
          + (ChunkMetadata.of(chunk).statistics() ? " is all null" : " has no statistics");
    }
    int differ = StringUtils.getCommonPrefix(known.minAsString(), known.maxAsString()).length();
    return field.name()
        + " runs from "
        + shown(known.minAsString(), differ)
        + " to "
        + shown(known.maxAsString(), differ)
        + (known.getNumNulls() > 0 ? " with nulls" : "");
  }

  /** The part of a value around the place where the two ends of its range differ. */
  private static String shown(String value, int differ) {
    int start = Math.max(0, Math.min(differ - SHARED_END, value.length() - LONGEST_VALUE));
    return (start == 0 ? "" : "…")
        + StringUtils.abbreviate(value.substring(start), "…", LONGEST_VALUE);
  }

  private static String consulted(ChunkMetadata has, boolean byPage) {
    List<String> kinds = new ArrayList<>();
    if (has.wholeDictionary()) {
      kinds.add("dictionary");
    }
    if (has.bloomFilter()) {
      kinds.add("Bloom filter");
    }
    if (has.pageIndex() && byPage) {
      kinds.add("page index");
    }
    return kinds.isEmpty() ? "" : ", and nothing is ruled out by its " + String.join(" or ", kinds);
  }

  private static String rows(List<ByteRanges.Range> kept) {
    return kept.stream()
            .limit(MOST_RANGES)
            .map(range -> Text.count(range.start()) + " to " + Text.count(range.end() - 1))
            .collect(joining(" and "))
        + (kept.size() > MOST_RANGES
            ? " and " + Text.count(kept.size() - MOST_RANGES, "more range")
            : "");
  }
}
