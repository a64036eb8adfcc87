package catalystbench.harness.footers;

import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Hadoop's patterns for paths. A path that exists is never taken for one. */
public final class Globs {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\*?\\[\\]{}]");

  private Globs() {}

  public static boolean isGlob(Path given) {
    return !Files.exists(given) && SPECIAL.matcher(given.toString()).find();
  }

  /** The pattern that matches this text alone. */
  public static String escape(String text) {
    return SPECIAL.matcher(text).replaceAll("\\\\$0");
  }

  /** What Spark must be given for the path, since it takes any for a pattern. */
  public static String pattern(Path given) {
    return isGlob(given) ? given.toString() : escape(given.toString());
  }

  /** The same from any working folder. */
  public static String absolutePattern(Path given) {
    return Path.of(escape(Path.of("").toAbsolutePath().toString()))
        .resolve(pattern(given))
        .normalize()
        .toString();
  }

  /** One path or more. */
  static List<Path> expand(Path given) throws IOException {
    if (Files.exists(given)) {
      return List.of(given);
    }
    if (!isGlob(given)) {
      throw new BadInputException(given + " does not exist.");
    }
    FileStatus[] found;
    try (RawLocalFileSystem disk = new RawLocalFileSystem()) {
      disk.initialize(URI.create("file:///"), new Configuration(false));
      found = disk.globStatus(new org.apache.hadoop.fs.Path(absolutePattern(given)));
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          given + " does not exist, and Hadoop cannot expand it as a pattern: " + e.getMessage(),
          e);
    }
    if (found == null || found.length == 0) {
      throw new BadInputException(given + " does not exist, and matches nothing as a pattern.");
    }
    return Stream.of(found)
        .map(status -> Path.of(status.getPath().toUri().getPath()))
        .map(match -> given.isAbsolute() ? match : Path.of("").toAbsolutePath().relativize(match))
        .toList();
  }
}
