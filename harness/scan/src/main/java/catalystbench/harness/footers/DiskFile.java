package catalystbench.harness.footers;

import java.io.FileInputStream;
import java.io.IOException;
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
    FileInputStream in =
        SparseCopy.object(path).isPresent()
            ? new StandIn(path)
            : new FileInputStream(path.toFile());
    return new DelegatingSeekableInputStream(in) {
      @Override
      public long getPos() throws IOException {
        return in.getChannel().position();
      }

      @Override
      public void seek(long position) throws IOException {
        in.getChannel().position(position);
      }
    };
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
