package catalystbench.harness.footers;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * The answer of a plain scan, from parquet-java's column readers and nothing of Spark's. It is the
 * audit's checksum: the count of rows, and the sum of their chained XXH64 hashes.
 */
public final class Checksum {
  /** That of Spark's xxhash64. */
  private static final long SEED = 42;

  private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();

  /** Hashes the reader's current value, which is not null. */
  private interface Hasher {
    long hash(Checksum sum, ColumnReader value, long seed);
  }

  private final ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private long rows;
  private long sum;

  private Checksum() {}

  /** Whether the file has each of these top-level columns, in a type that is hashed here. */
  public static boolean covers(Path file, List<String> columns) {
    MessageType schema = ParquetFile.read(file, ParquetFile::schema);
    return columns.stream()
        .allMatch(name -> schema.containsField(name) && hasher(schema.getType(name)).isPresent());
  }

  /** Of these columns, in files that it {@link #covers}. */
  public static String of(List<Path> files, List<String> columns) {
    Checksum all = new Checksum();
    files.forEach(path -> ParquetFile.read(path, file -> all.add(file, columns)));
    return all.text();
  }

  /** Of the one row that counts the files' rows. */
  public static String ofCount(List<Path> files) {
    long count =
        files.stream()
            .mapToLong(path -> ParquetFile.read(path, file -> file.reader().getRecordCount()))
            .sum();
    Checksum one = new Checksum();
    one.rows = 1;
    one.sum = one.ofLong(count, one.ofInt(0, one.ofInt(1, SEED)));
    return one.text();
  }

  private String text() {
    return "n" + rows + "-" + HexFormat.of().toHexDigits(sum);
  }

  private Checksum add(ParquetFile file, List<String> columns) throws IOException {
    MessageType schema = file.schema();
    List<ColumnDescriptor> wanted =
        columns.stream().map(name -> schema.getColumnDescription(new String[] {name})).toList();
    Hasher[] hashers =
        columns.stream()
            .map(name -> hasher(schema.getType(name)).orElseThrow())
            .toArray(Hasher[]::new);
    file.reader().setRequestedSchema(wanted);
    long start = ofInt(columns.size(), SEED);
    for (PageReadStore group = file.reader().readNextRowGroup();
        group != null;
        group = file.reader().readNextRowGroup()) {
      ColumnReadStore store = file.values(group);
      ColumnReader[] readers =
          wanted.stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
      for (long row = 0; row < group.getRowCount(); row++) {
        long hash = start;
        for (int i = 0; i < readers.length; i++) {
          ColumnReader reader = readers[i];
          hash =
              reader.getCurrentDefinitionLevel() < reader.getDescriptor().getMaxDefinitionLevel()
                  ? ofInt(1, hash)
                  : hashers[i].hash(this, reader, ofInt(0, hash));
          reader.consume();
        }
        sum += hash;
      }
      rows += group.getRowCount();
    }
    return this;
  }

  /** Adding zero turns -0.0 into 0.0, which Spark hashes alike. */
  private static Optional<Hasher> hasher(Type column) {
    ValueType type = ValueType.of(column);
    LogicalTypeAnnotation logical = column.getLogicalTypeAnnotation();
    long micros =
        logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time
                && time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
            ? 1_000
            : 1;
    return switch (type.kind()) {
      case BOOLEAN ->
          Optional.of((sum, value, seed) -> sum.ofInt(value.getBoolean() ? 1 : 0, seed));
      case INTEGER ->
          Optional.of(
              (sum, value, seed) ->
                  sum.ofLong(
                      type.precision() == Long.SIZE ? value.getLong() : value.getInteger(), seed));
      case FLOAT ->
          Optional.of(
              (sum, value, seed) -> sum.ofInt(Float.floatToIntBits(value.getFloat() + 0f), seed));
      case DOUBLE ->
          Optional.of(
              (sum, value, seed) ->
                  sum.ofLong(Double.doubleToLongBits(value.getDouble() + 0d), seed));
      case STRING ->
          Optional.of(
              (sum, value, seed) ->
                  HASH.hash(value.getBinary().getBytes(), 0, value.getBinary().length(), seed));
      case DATE -> Optional.of((sum, value, seed) -> sum.ofInt(value.getInteger(), seed));
      case TIMESTAMP, TIMESTAMP_NTZ ->
          Optional.of((sum, value, seed) -> sum.ofLong(value.getLong() * micros, seed));
      // A column of the null type has no value to hash.
      case OTHER, DECIMAL, TIMESTAMP_INT96 ->
          logical instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation
              ? Optional.of((sum, value, seed) -> seed)
              : Optional.empty();
    };
  }

  private long ofInt(int value, long seed) {
    return HASH.hash(bytes.putInt(0, value).array(), 0, Integer.BYTES, seed);
  }

  private long ofLong(long value, long seed) {
    return HASH.hash(bytes.putLong(0, value).array(), 0, Long.BYTES, seed);
  }
}
