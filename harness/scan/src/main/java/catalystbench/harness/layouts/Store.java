package catalystbench.harness.layouts;

import catalystbench.core.protocol.Table;
import java.nio.file.Path;
import java.util.function.Function;

/** Where Spark finds the files that the harness keeps on this machine. */
public interface Store extends AutoCloseable {
  /** Makes a file or folder readable by Spark, and returns its name there. */
  String offer(Path local);

  /** The path under which an audit sees an offered file. */
  Path asRecorded(Path local);

  /** Has Spark write a folder, given its name there, and leaves the files in the local one. */
  <T> T receive(Path local, Function<String, T> write);

  @Override
  void close();

  default Table offer(Table table) {
    return table.moved(path -> offer(Path.of(path)));
  }

  /** For a Spark on this machine, which reads the files where they lie. */
  record InPlace() implements Store {
    @Override
    public String offer(Path local) {
      return local.toString();
    }

    @Override
    public Path asRecorded(Path local) {
      return local;
    }

    @Override
    public <T> T receive(Path local, Function<String, T> write) {
      return write.apply(local.toString());
    }

    @Override
    public void close() {}
  }
}
