package catalystbench.harness.cli;

import catalystbench.harness.inspection.Conclusion;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.Verification;
import catalystbench.harness.pipeline.OwnQueries;
import catalystbench.harness.pipeline.Rig;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.MachineLock;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.tables.InspectionData;
import catalystbench.harness.tables.InspectionSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description =
        "Show what a query would read from Parquet files, and why, without starting Spark.")
final class InspectCommand implements Callable<Integer> {
  enum Format {
    TABLE,
    CSV,
    JSON
  }

  private final Terminal terminal;

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A Parquet file, a folder of them, or a Hive-partitioned tree.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private QueryOptions query;

  @Option(
      names = "--verify",
      description = "Also run the query on Spark, and check the prediction and the answer.")
  private boolean verify;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Option(
      names = "--spark",
      paramLabel = "X",
      description = "The Spark that --verify runs, as for 'run'.")
  private String spark = Build.defaultSpark();

  InspectCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Inspection inspection = query.inspect(paths);
    InspectionSummary.warnings(inspection).forEach(terminal::warn);
    if (format == Format.TABLE) {
      new InspectionSummary(inspection, terminal.out()).print();
    } else if (format == Format.CSV) {
      InspectionData.printCsv(inspection, terminal.out());
      if (!inspection.exact()) {
        terminal.warn(Conclusion.of(inspection).get(0));
      }
    }
    terminal.out().flush();
    Optional<Verification> verification =
        verify ? Optional.of(verify(inspection)) : Optional.empty();
    if (format == Format.JSON) {
      InspectionData.printJson(inspection, verification, terminal.out());
    } else {
      verification.ifPresent(
          new InspectionSummary(inspection, format == Format.CSV ? terminal.err() : terminal.out())
              ::print);
    }
    return Exit.of(verification.map(Verification::passed).orElse(true));
  }

  private Verification verify(Inspection inspection) throws IOException {
    try (Rig rig = new Rig(terminal, paths).holding(MachineLock.Use.SHARED)) {
      return OwnQueries.verify(rig, rig.side(rig.engine(spark), Map.of()), inspection);
    }
  }
}
