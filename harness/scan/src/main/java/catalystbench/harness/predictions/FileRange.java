package catalystbench.harness.predictions;

import static java.util.stream.Collectors.groupingBy;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.footers.ParquetFile;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.filter2.statisticslevel.StatisticsFilter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/** The least and greatest values of a whole file, as a table's metadata could have them. */
public record FileRange(ParquetFile file) {
  /** Whether they show that no row passes. */
  public boolean rulesOut(Condition filter) {
    return new ParquetFilters(file.schema(), true, Predictor.IN_THRESHOLD)
        .translate(filter)
        .filter(predicate -> StatisticsFilter.canDrop(predicate, merged()))
        .isPresent();
  }

  /** The characters of the longer of a string column's two. */
  public int characters(Field field) {
    return merged().stream()
        .filter(
            chunk ->
                field.covers(chunk.getPath().toArray()) && chunk.getStatistics().hasNonNullValue())
        .flatMap(
            chunk ->
                Stream.of(chunk.getStatistics().minAsString(), chunk.getStatistics().maxAsString()))
        .mapToInt(String::length)
        .max()
        .orElse(0);
  }

  private List<ColumnChunkMetaData> merged() {
    return file.columnChunks().collect(groupingBy(ColumnChunkMetaData::getPath)).values().stream()
        .map(FileRange::merged)
        .toList();
  }

  private static ColumnChunkMetaData merged(List<ColumnChunkMetaData> chunks) {
    ColumnChunkMetaData first = chunks.get(0);
    Statistics<?> all = Statistics.createStats(first.getStatistics().type());
    if (chunks.stream()
        .allMatch(
            chunk ->
                ChunkMetadata.of(chunk).statistics() && chunk.getStatistics().isNumNullsSet())) {
      chunks.forEach(chunk -> all.mergeStatistics(chunk.getStatistics()));
    }
    return ColumnChunkMetaData.get(
        first.getPath(),
        first.getPrimitiveType(),
        first.getCodec(),
        null,
        first.getEncodings(),
        all.hasNonNullValue() || all.getNumNulls() > 0
            ? all
            : Statistics.getBuilderForReading(first.getPrimitiveType()).build(),
        0,
        0,
        chunks.stream().mapToLong(ColumnChunkMetaData::getValueCount).sum(),
        0,
        0);
  }
}
