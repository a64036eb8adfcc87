package catalystbench.harness.predictions;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.SqlValues;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.footers.ValueType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.DictionaryPageReadStore;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * What the metadata could say about INT96 timestamps. Their statistics have no defined order, but a
 * dictionary lists their values; neither Spark nor parquet-java looks at it.
 */
final class Int96Dictionaries {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private Int96Dictionaries() {}

  static boolean ruleOut(Condition condition, ParquetFile file, BlockMetaData block) {
    return condition
        .replacingLeaves(
            leaf ->
                leaf instanceof Condition.Test test && ruleOut(test, file, block)
                    ? Condition.never()
                    : Condition.always())
        .equals(Condition.never());
  }

  private static boolean ruleOut(Condition.Test test, ParquetFile file, BlockMetaData block) {
    if (test.field().type().kind() != ValueType.Kind.TIMESTAMP_INT96
        || SqlValues.passes(test, Optional.empty())) {
      return false;
    }
    return block.getColumns().stream()
        .filter(
            chunk ->
                test.field().covers(chunk.getPath().toArray())
                    && chunk.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96
                    && ChunkMetadata.of(chunk).wholeDictionary())
        .anyMatch(
            chunk ->
                micros(file, block, chunk)
                    .noneMatch(value -> SqlValues.passes(test, Optional.of(value))));
  }

  private static LongStream micros(
      ParquetFile file, BlockMetaData block, ColumnChunkMetaData chunk) {
    ColumnDescriptor column = file.schema().getColumnDescription(chunk.getPath().toArray());
    DictionaryPageReadStore dictionaries = file.reader().getDictionaryReader(block);
    DictionaryPage page = dictionaries.readDictionaryPage(column);
    try {
      ByteBuffer values =
          ByteBuffer.wrap(page.getBytes().toInputStream().readAllBytes())
              .order(ByteOrder.LITTLE_ENDIAN);
      // Twelve bytes each: nanoseconds within the day, then the Julian day.
      return IntStream.range(0, page.getDictionarySize())
          .mapToLong(
              i ->
                  (values.getInt(12 * i + 8) - JULIAN_DAY_OF_1970) * SqlValues.MICROS_PER_DAY
                      + values.getLong(12 * i) / 1_000);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
