package catalystbench.harness.footers;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A local file. With parquet-java's own class, each byte of a dictionary is a system call. */
record DiskFile(Path path, long length) implements InputFile {
  @Override
  public long getLength() {
    return length;
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    Input in =
        new Input(
            path, new RandomAccessFile(path.toFile(), "r"), SparseCopy.object(path).isPresent());
    return new DelegatingSeekableInputStream(in) {
      @Override
      public long getPos() {
        return in.position;
      }

      @Override
      public void seek(long position) {
        in.position = position;
      }
    };
  }

  /**
   * Keeps its own position and a small window, since Thrift reads a page's header a byte at a time.
   */
  private static final class Input extends InputStream {
    private final Path path;
    private final RandomAccessFile file;
    private final boolean standIn;
    private final byte[] window = new byte[512];
    private long windowStart;
    private long windowEnd;
    private long position;

    Input(Path path, RandomAccessFile file, boolean standIn) {
      this.path = path;
      this.file = file;
      this.standIn = standIn;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count;
      if (standIn || length == 0 || length >= window.length) {
        count = fetch(into, offset, length);
      } else {
        if (position < windowStart || position >= windowEnd) {
          windowStart = position;
          windowEnd = position + fetch(window, 0, window.length);
        }
        count = (int) Math.min(length, windowEnd - position);
        if (count > 0) {
          System.arraycopy(window, (int) (position - windowStart), into, offset, count);
        }
      }
      position += Math.max(0, count);
      return count;
    }

    private int fetch(byte[] into, int offset, int length) throws IOException {
      if (standIn) {
        SparseCopy.require(path, position, length);
      }
      return file.getChannel().read(ByteBuffer.wrap(into, offset, length), position);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
