package catalystbench.harness.footers;

import static java.nio.charset.StandardCharsets.UTF_8;

import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.BrokenRunException;
import catalystbench.harness.support.Text;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;

/** An open Parquet file. Whatever is wrong with it comes out as a message that names it. */
public final class ParquetFile {
  /** Footers of real files take kilobytes; parsed, a footer takes some twenty times its size. */
  public static final int MAX_FOOTER_BYTES = 16 << 20;

  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";

  private final Path path;
  private final ParquetFileReader reader;
  private final SeekableInputStream stream;

  /** Something to learn from an open file. */
  public interface Reading<T> {
    T from(ParquetFile file) throws IOException;
  }

  private ParquetFile(Path path, ParquetFileReader reader, SeekableInputStream stream) {
    this.path = path;
    this.reader = reader;
    this.stream = stream;
  }

  public static <T> T read(Path path, Reading<T> reading) {
    return read(path, FieldNames.STORED, reading);
  }

  /** Its columns have these names. */
  public static <T> T read(Path path, FieldNames names, Reading<T> reading) {
    DiskFile input = new DiskFile(path, path.toFile().length());
    try (SeekableInputStream stream = input.newStream()) {
      long length = input.length();
      checkEnds(path, stream, length);
      PlainParquetConfiguration settings = new PlainParquetConfiguration();
      ParquetReadOptions options =
          ParquetReadOptions.builder(settings).withCodecFactory(new PageCodecs(settings)).build();

      ParquetMetadata footer = ParquetFileReader.readFooter(input, options, stream);
      checkChunks(path, footer, length);
      try (ParquetFileReader reader =
          ParquetFileReader.open(
              input,
              names.equals(FieldNames.STORED) ? footer : new Renaming(names).of(footer),
              options,
              stream)) {

        return reading.from(new ParquetFile(path, reader, stream));
      }
    } catch (BadInputException | BrokenRunException e) {
      throw e;
    } catch (FileNotFoundException e) {
      throw new BadInputException("Cannot open " + e.getMessage() + ".", e);
    } catch (IOException | RuntimeException e) {
      throw new BadInputException(
          "%s is damaged: %s. Copy or write it again."
              .formatted(path, e.toString().lines().findFirst().orElse("")),
          e);
    }
  }

  /**
   * Has another core set up the slowest of parquet-java's classes, while this one reads a command
   * line.
   */
  public static void preload() {
    Thread loader =
        new Thread(
            () -> {
              new org.apache.parquet.format.FileMetaData().clear();
              ParquetMetadata unused = new ParquetMetadata(null, List.of());
              new PageCodecs(new PlainParquetConfiguration()).release();
            });
    loader.setDaemon(true);
    loader.start();
  }

  /** Whether the file starts as Parquet files do. */
  public static boolean startsAsParquet(Path path) throws IOException {
    try (InputStream in = SparseCopy.open(path)) {
      return Set.of(MAGIC, ENCRYPTED_MAGIC).contains(new String(in.readNBytes(4), UTF_8));
    }
  }

  private static void checkEnds(Path path, SeekableInputStream stream, long length)
      throws IOException {
    if (length == 0) {
      throw new BadInputException(path + " is empty. Copy or download it again.");
    }
    byte[] tail = new byte[8];
    if (length >= 12) {
      stream.seek(length - tail.length);
      stream.readFully(tail);
    }
    String magic = new String(tail, 4, 4, UTF_8);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw encrypted(path);
    }
    if (!magic.equals(MAGIC)) {
      throw new BadInputException(
          startsAsParquet(path)
              ? path
                  + " is cut short: it starts as Parquet but has no footer. Copy or download it again."
              : path + " is not a Parquet file.");
    }
    long footerBytes =
        Integer.toUnsignedLong(ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt());
    if (footerBytes > length - 12) {
      throw new BadInputException(
          path + " is damaged: its footer claims to be longer than the file.");
    }
    if (footerBytes > MAX_FOOTER_BYTES) {
      throw new BadInputException(
          "%s has a footer of %s, past the limit of %s. Rewrite it with fewer, larger row groups."
              .formatted(path, Text.count(footerBytes, "byte"), Text.count(MAX_FOOTER_BYTES)));
    }
  }

  private static void checkChunks(Path path, ParquetMetadata footer, long length) {
    for (BlockMetaData block : footer.getBlocks()) {
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        if (chunk.isEncrypted()) {
          throw encrypted(path);
        }
        if (chunk.getStartingPos() < 0
            || chunk.getTotalSize() < 0
            || chunk.getStartingPos() + chunk.getTotalSize() > length) {
          throw new BadInputException(
              "%s is damaged: its footer places column %s outside the file."
                  .formatted(path, chunk.getPath().toDotString()));
        }
      }
    }
  }

  private static BadInputException encrypted(Path path) {
    return new BadInputException(path + " is encrypted. Give a decrypted copy.");
  }

  public Path path() {
    return path;
  }

  public ParquetFileReader reader() {
    return reader;
  }

  public MessageType schema() {
    return reader.getFileMetaData().getSchema();
  }

  /** The schema that Spark left in the footer, as JSON; else empty. */
  public String sparkSchema() {
    return reader
        .getFileMetaData()
        .getKeyValueMetaData()
        .getOrDefault("org.apache.spark.sql.parquet.row.metadata", "");
  }

  /** Neither Spark nor this library comes with the other codecs. */
  public static boolean decodable(ColumnChunkMetaData chunk) {
    return chunk.getCodec() != CompressionCodecName.BROTLI
        && chunk.getCodec() != CompressionCodecName.LZO;
  }

  /** The first whose column's path passes. */
  public static Optional<ColumnChunkMetaData> chunk(
      BlockMetaData block, Predicate<String[]> wanted) {
    return block.getColumns().stream()
        .filter(chunk -> wanted.test(chunk.getPath().toArray()))
        .findFirst();
  }

  public List<BlockMetaData> rowGroups() {
    return reader.getRowGroups();
  }

  public Stream<ColumnChunkMetaData> columnChunks() {
    return rowGroups().stream().flatMap(block -> block.getColumns().stream());
  }

  public List<Chunk> chunks() throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    for (int index = 0; index < rowGroups().size(); index++) {
      BlockMetaData block = rowGroups().get(index);
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        chunks.add(
            new Chunk(
                index,
                block.getRowCount(),
                chunk.getPath().toDotString(),
                chunk.getStartingPos(),
                dataStart(chunk),
                chunk.getStartingPos() + chunk.getTotalSize()));
      }
    }
    return chunks;
  }

  /**
   * Some writers point {@code data_page_offset} at the dictionary, so the page's header decides.
   */
  private long dataStart(ColumnChunkMetaData chunk) throws IOException {
    if (chunk.getValueCount() == 0) {
      return chunk.getStartingPos() + chunk.getTotalSize();
    }
    if (chunk.getFirstDataPageOffset() > chunk.getStartingPos()) {
      return chunk.getFirstDataPageOffset();
    }
    stream.seek(chunk.getStartingPos());
    PageHeader first = Util.readPageHeader(stream);
    return first.getType() == PageType.DICTIONARY_PAGE
        ? stream.getPos() + first.getCompressed_page_size()
        : chunk.getStartingPos();
  }

  /** Readers for the values of a row group that was read from this file. */
  public ColumnReadStore values(PageReadStore group) {
    return new ColumnReadStoreImpl(
        group,
        new DummyRecordConverter(schema()).getRootConverter(),
        schema(),
        reader.getFileMetaData().getCreatedBy());
  }
}
