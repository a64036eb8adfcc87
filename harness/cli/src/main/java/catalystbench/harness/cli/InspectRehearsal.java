package catalystbench.harness.cli;

import catalystbench.harness.support.Scratch;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.WarmUpFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads the classes that {@code inspect} needs, for the launcher to put into a class-data archive.
 */
public final class InspectRehearsal {
  private static final List<String> FILTERS =
      List.of(
          "",
          "code0 = 4",
          "code0 <> 4",
          "code0 = -1 AND p = 1",
          "amount0 > 150 OR flag0 IN ('1', '2')",
          "year(time0) = 2024");

  private InspectRehearsal() {}

  public static void main(String[] none) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Path table = scratch.folder().resolve("table");
      for (String partition : List.of("p=1", "p=2")) {
        WarmUpFile.in(Files.createDirectories(table.resolve(partition)));
      }
      for (String where : FILTERS) {
        for (String format : List.of("table", "csv", "json")) {
          Main.execute(
              Terminal.silent(),
              "inspect",
              table.toString(),
              "--select",
              "amount0",
              "--where",
              where,
              "--format",
              format,
              "--no-spark");
        }
      }
    }
  }
}
