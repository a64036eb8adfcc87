package catalystbench.harness.cli;

import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.Optimizer;
import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that give a query. */
final class QueryOptions {
  @Option(
      names = "--select",
      paramLabel = "A,B",
      description =
          "Columns or struct fields, separated by commas, or count(*). Default: every column.")
  private List<String> select = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "A condition in Spark SQL, such as \"PULocationID = 132\".")
  private String where = "";

  boolean given() {
    return !select.isEmpty() || !where.isBlank();
  }

  String select() {
    return String.join(",", select);
  }

  String where() {
    return where;
  }

  Inspection inspect(List<Path> paths, Optimizer optimizer) throws IOException {
    if (paths.stream().anyMatch(path -> path.toString().isBlank())) {
      throw new BadInputException("A path is empty. Give a Parquet file or a folder.");
    }
    return Inspection.of(paths, select(), where, optimizer);
  }
}
