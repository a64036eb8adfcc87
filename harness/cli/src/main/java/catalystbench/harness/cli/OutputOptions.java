package catalystbench.harness.cli;

import catalystbench.harness.results.RunWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a run goes, and whether it is drawn. */
final class OutputOptions {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run's folder, new or empty. Default: a new dated one under results/.")
  private @Nullable Path folder;

  @Option(
      names = "--no-report",
      description = "Store the run, and draw nothing. 'report' can do that later.")
  private boolean noReport;

  boolean report() {
    return !noReport;
  }

  /** Checks the folder without creating it. */
  Path folder() throws IOException {
    Path chosen = folder != null ? folder : dated();
    RunWriter.checkDestination(chosen);
    return chosen;
  }

  private static Path dated() {
    String name =
        DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss", Locale.ROOT)
            .format(LocalDateTime.now(ZoneId.systemDefault()));
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> Path.of("results", n == 1 ? name : name + "-" + n))
        .filter(path -> !Files.exists(path))
        .findFirst()
        .orElseThrow();
  }
}
