package catalystbench.harness.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import catalystbench.core.protocol.RowLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * A result on disk, as a worker wrote it. It is only ever streamed.
 *
 * @param checksum the count, and a hash of the rows and of the sequence of their sort keys
 */
public record ResultRows(Path folder, long count, String checksum) {
  /** Hands out the lines of each file in turn. */
  static final class Lines implements AutoCloseable {
    private final Iterator<Path> files;
    private BufferedReader reader = new BufferedReader(java.io.Reader.nullReader());

    Lines(Path folder) throws IOException {
      try (Stream<Path> all = Files.list(folder)) {
        files = all.sorted().toList().iterator();
      }
    }

    @Nullable String next() throws IOException {
      String line = reader.readLine();
      while (line == null && files.hasNext()) {
        reader.close();
        reader = Files.newBufferedReader(files.next());
        line = reader.readLine();
      }
      return line;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }

  static ResultRows in(Path folder) throws IOException {
    long count = 0;
    long rows = 0;
    long keys = 0;
    try (Lines lines = new Lines(folder)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        count++;
        rows += hash(RowLine.values(line));
        keys = 31 * keys + hash(RowLine.key(line));
      }
    }
    return new ResultRows(
        folder,
        count,
        "n" + count + "-" + HexFormat.of().toHexDigits(rows + Long.rotateLeft(keys, 17)));
  }

  private static long hash(String text) {
    return MurmurHash3.hash128x64(Floats.rounded(text).getBytes(UTF_8))[0];
  }

  /** Those from this index on, of which there must be few. */
  List<String> from(long index) throws IOException {
    List<String> found = new ArrayList<>();
    try (Lines lines = new Lines(folder)) {
      long passed = 0;
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (passed++ >= index) {
          found.add(line);
        }
      }
    }
    return found;
  }
}
