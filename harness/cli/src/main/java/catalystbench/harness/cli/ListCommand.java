package catalystbench.harness.cli;

import catalystbench.core.protocol.CaseSpec;
import catalystbench.core.protocol.Trips;
import catalystbench.harness.pipeline.Selection;
import catalystbench.harness.pipeline.Workbench;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.tables.TextTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List the cases and their controls.")
final class ListCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "CASE", description = "As for 'run'. Default: all.")
  private List<String> words = new ArrayList<>();

  ListCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    try (Workbench bench = new Workbench(terminal, List.of())) {
      List<CaseSpec> catalog = bench.catalog(Trips.placeholder());
      TextTable table = new TextTable("Case", "Control", "Sets", "Measures");
      for (CaseSpec spec : words.isEmpty() ? catalog : Selection.of(words, catalog)) {
        table.add(spec.id(), spec.control(), String.join(",", spec.sets()), spec.description());
      }
      table.print(terminal.out());
      return Exit.PASSED;
    }
  }
}
