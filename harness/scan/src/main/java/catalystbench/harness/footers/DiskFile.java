package catalystbench.harness.footers;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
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
    return new Buffered(
            SparseCopy.object(path).isPresent()
                ? new StandIn(path)
                : new FileInputStream(path.toFile()))
        .seekable();
  }

  /** Thrift reads a page's header a byte at a time. */
  private static final class Buffered extends BufferedInputStream {
    private static final int BYTES = 512;

    private final FileChannel channel;

    Buffered(FileInputStream file) {
      super(file, BYTES);
      channel = file.getChannel();
    }

    SeekableInputStream seekable() {
      return new DelegatingSeekableInputStream(this) {
        @Override
        public long getPos() throws IOException {
          return channel.position() - (count - pos);
        }

        @Override
        public void seek(long position) throws IOException {
          channel.position(position);
          pos = count;
        }
      };
    }
  }

  private static final class StandIn extends FileInputStream {
    private final Path path;

    StandIn(Path path) throws IOException {
      super(path.toFile());
      this.path = path;
    }

    @Override
    public int read() throws IOException {
      SparseCopy.require(path, getChannel().position(), 1);
      return super.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      SparseCopy.require(path, getChannel().position(), length);
      return super.read(buffer, offset, length);
    }
  }
}
