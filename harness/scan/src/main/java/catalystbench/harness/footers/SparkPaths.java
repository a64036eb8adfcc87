package catalystbench.harness.footers;

import catalystbench.harness.support.BadInputException;
import java.nio.file.Path;

/** Refuses, before Spark starts, the file names that it would fail on or pass over. */
public final class SparkPaths {
  private SparkPaths() {}

  public static void check(Path file) {
    String name = file.getFileName().toString();
    if (FileTree.hidden(name)) {
      throw new BadInputException(
          "Spark passes over files whose names start with _ or a dot. Rename " + file + ".");
    }
    if (name.contains(":")) {
      throw new BadInputException(
          "Hadoop cannot open a file with a colon in its name. Rename " + file + ".");
    }
  }
}
