package catalystbench.harness.predictions;

import static java.util.stream.Collectors.toSet;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.PartitionValues;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.ByteRanges.Range;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.parquet.filter2.bloomfilterlevel.BloomFilterImpl;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.dictionarylevel.DictionaryFilter;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.statisticslevel.StatisticsFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexFilter;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexStore;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.parquet.schema.MessageType;

/**
 * Says which bytes a scan reads, from a file's metadata alone.
 *
 * @param settings Spark settings that differ from the defaults
 * @param ideal whether to give the least that the metadata allows instead of what Spark reads
 */
public record Predictor(ScanPlan plan, Map<String, String> settings, boolean ideal)
    implements ScanReader {
  /** The longest IN list that Spark, by default, pushes value by value. */
  public static final int IN_THRESHOLD = 10;

  @Override
  public List<RowGroupReading> predict(FileTree.DataFile location, ParquetFile file)
      throws IOException {
    if (plan.condition().equals(Condition.never())) {
      return RowGroupReading.allSkipped(file, Optional.empty());
    } else if (!PartitionValues.keeps(plan.partitionFilter(), location)) {
      return RowGroupReading.allSkipped(file, Optional.of(Mechanism.PARTITION));
    }
    if (plan.partitionFilter() instanceof Condition.Chosen chosen
        && !chosen.opened().contains(location.path().toAbsolutePath().normalize())) {
      return RowGroupReading.allSkipped(file, Optional.of(Mechanism.FILE_STATISTICS));
    }
    Predicate<String[]> reads = plan.reading();
    Optional<FilterPredicate> filter = filter(file.schema());
    // A column without an offset index stops page skipping, but only if it is read.
    file.reader()
        .setRequestedSchema(
            file.schema().getColumns().stream()
                .filter(column -> reads.test(column.getPath()))
                .toList());
    List<RowGroupReading> readings = new ArrayList<>();
    for (int index = 0; index < file.rowGroups().size(); index++) {
      readings.add(rowGroup(file, index, filter, reads));
    }
    return readings;
  }

  @Override
  public boolean tests(Condition part, MessageType schema) {
    return reaches(part, schema);
  }

  @Override
  public ScanReader unhindered() {
    return new Predictor(plan, settings, true);
  }

  /** Whether this part of the filter reaches the reader of a file with this schema. */
  public static boolean reaches(Condition part, MessageType schema) {
    return new ParquetFilters(schema, false, IN_THRESHOLD).translate(part).isPresent();
  }

  private Optional<FilterPredicate> filter(MessageType schema) {
    if (!Boolean.parseBoolean(settings.getOrDefault("spark.sql.parquet.filterPushdown", "true"))) {
      return Optional.empty();
    }
    int threshold =
        Integer.parseInt(
            settings.getOrDefault(
                "spark.sql.parquet.pushdown.inFilterThreshold", Integer.toString(IN_THRESHOLD)));
    return new ParquetFilters(schema, ideal, threshold)
        .translate(ideal ? plan.ideal() : plan.pushed());
  }

  private RowGroupReading rowGroup(
      ParquetFile file, int index, Optional<FilterPredicate> filter, Predicate<String[]> reads) {
    BlockMetaData block = file.rowGroups().get(index);
    if (ideal && decodable(block) && Int96Dictionaries.ruleOut(plan.ideal(), file, block)) {
      return RowGroupReading.skipped(Optional.of(Mechanism.DICTIONARY));
    }
    Optional<Mechanism> dropped =
        filter.flatMap(predicate -> dropping(file.reader(), block, predicate));
    if (dropped.isPresent() || block.getRowCount() == 0) {
      return RowGroupReading.skipped(dropped);
    }
    List<ColumnChunkMetaData> chunks =
        block.getColumns().stream().filter(chunk -> reads.test(chunk.getPath().toArray())).toList();
    if (filter.isPresent()
        && Mechanism.PAGE_INDEX.enabledBy(settings)
        && chunks.stream().allMatch(chunk -> chunk.getOffsetIndexReference() != null)) {
      ColumnIndexStore indexes = file.reader().getColumnIndexStore(index);
      RowRanges rows =
          ColumnIndexFilter.calculateRowRanges(
              FilterCompat.get(filter.get()),
              indexes,
              chunks.stream().map(ColumnChunkMetaData::getPath).collect(toSet()),
              block.getRowCount());
      if (rows.rowCount() < block.getRowCount()) {
        List<Range> read = new ArrayList<>();
        for (ColumnChunkMetaData chunk : chunks) {
          read.addAll(
              pages(chunk, indexes.getOffsetIndex(chunk.getPath()), rows, block.getRowCount()));
        }
        return new RowGroupReading(
            ByteRanges.of(read),
            rows.getRanges().stream().map(range -> new Range(range.from, range.to + 1)).toList(),
            Optional.of(Mechanism.PAGE_INDEX));
      }
    }
    return RowGroupReading.whole(block, chunks);
  }

  /** Each kind of metadata judges the whole predicate by itself, as in parquet-java. */
  private Optional<Mechanism> dropping(
      ParquetFileReader reader, BlockMetaData block, FilterPredicate predicate) {
    if (Mechanism.STATISTICS.enabledBy(settings)
        && StatisticsFilter.canDrop(predicate, block.getColumns())) {
      return Optional.of(Mechanism.STATISTICS);
    }
    if (Mechanism.DICTIONARY.enabledBy(settings)
        && decodable(block)
        && DictionaryFilter.canDrop(
            predicate, block.getColumns(), reader.getDictionaryReader(block))) {
      return Optional.of(Mechanism.DICTIONARY);
    }
    if (Mechanism.BLOOM.enabledBy(settings)
        && BloomFilterImpl.canDrop(
            predicate, block.getColumns(), reader.getBloomFilterDataReader(block))) {
      return Optional.of(Mechanism.BLOOM);
    }
    return Optional.empty();
  }

  /** Whether the dictionaries of the filter's columns can be unpacked. */
  private boolean decodable(BlockMetaData block) {
    return block.getColumns().stream()
        .noneMatch(
            chunk ->
                !ParquetFile.decodable(chunk)
                    && plan.condition().fields().stream()
                        .anyMatch(field -> field.covers(chunk.getPath().toArray())));
  }

  /** The pages that hold any of the rows, and the dictionary that they need. */
  private static List<Range> pages(
      ColumnChunkMetaData chunk, OffsetIndex pages, RowRanges rows, long rowCount) {
    List<Range> ranges = new ArrayList<>();
    for (int page = 0; page < pages.getPageCount(); page++) {
      if (rows.isOverlapping(pages.getFirstRowIndex(page), pages.getLastRowIndex(page, rowCount))) {
        ranges.add(
            new Range(
                pages.getOffset(page), pages.getOffset(page) + pages.getCompressedPageSize(page)));
      }
    }
    if (!ranges.isEmpty()) {
      ranges.add(new Range(chunk.getStartingPos(), pages.getOffset(0)));
    }
    return ranges;
  }
}
