package catalystbench.harness.footers;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Which kinds of metadata a column chunk has.
 *
 * @param statistics whether it has a least and a greatest value, or is known to hold only nulls
 * @param wholeDictionary whether its dictionary lists every value, so that a filter can use it
 */
public record ChunkMetadata(
    boolean statistics,
    boolean dictionary,
    boolean wholeDictionary,
    boolean pageIndex,
    boolean bloomFilter) {
  private static final List<Encoding> DICTIONARIES =
      Stream.of(Encoding.values()).filter(Encoding::usesDictionary).toList();

  public static ChunkMetadata of(ColumnChunkMetaData chunk) {
    return new ChunkMetadata(
        chunk.getStatistics().hasNonNullValue()
            || chunk.getStatistics().getNumNulls() == chunk.getValueCount(),
        // Impala lists a dictionary encoding even for booleans, which never have one.
        chunk.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN
            && !Collections.disjoint(chunk.getEncodings(), DICTIONARIES),
        wholeDictionary(chunk),
        chunk.getColumnIndexReference() != null,
        chunk.getBloomFilterOffset() > 0);
  }

  /** Without page counts, only the first format's encodings tell: the second's hide a fallback. */
  private static boolean wholeDictionary(ColumnChunkMetaData chunk) {
    if (chunk.getEncodingStats() != null) {
      return chunk.getEncodingStats().hasDictionaryPages()
          && !chunk.getEncodingStats().hasNonDictionaryEncodedPages();
    }
    Set<String> encodings = chunk.getEncodings().stream().map(Encoding::name).collect(toSet());
    return encodings.contains("PLAIN_DICTIONARY")
        && Set.of("PLAIN_DICTIONARY", "RLE", "BIT_PACKED").containsAll(encodings);
  }
}
