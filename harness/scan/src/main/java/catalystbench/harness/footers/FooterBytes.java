package catalystbench.harness.footers;

import java.io.IOException;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TEndpointTransport;

/**
 * A footer in memory. Thrift reads this as an array, where parquet-java has it read a stream a byte
 * at a time.
 */
final class FooterBytes extends TEndpointTransport {
  private final byte[] bytes;
  private int position;

  private FooterBytes(byte[] bytes) throws TException {
    super(new TConfiguration());
    this.bytes = bytes;
  }

  static ParquetMetadata parse(byte[] bytes) throws IOException {
    FileMetaData footer = new FileMetaData();
    try {
      // No text or list is longer than the footer, whatever a damaged one claims.
      footer.read(new TCompactProtocol(new FooterBytes(bytes), bytes.length, bytes.length));
    } catch (TException e) {
      throw new IOException("can not read its footer: " + e.getMessage(), e);
    }
    return new ParquetMetadataConverter().fromParquetMetadata(footer);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = Math.min(length, getBytesRemainingInBuffer());
    System.arraycopy(bytes, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public byte[] getBuffer() {
    return bytes;
  }

  @Override
  public int getBufferPosition() {
    return position;
  }

  @Override
  public int getBytesRemainingInBuffer() {
    return bytes.length - position;
  }

  @Override
  public void consumeBuffer(int length) {
    position += length;
  }

  @Override
  public void write(byte[] from, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
