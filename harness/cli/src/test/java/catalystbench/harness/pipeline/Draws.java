package catalystbench.harness.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.filters.Field;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.InspectionFindings;
import catalystbench.harness.inspection.RowGroupFinding;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds the inspections of random queries against what Spark reads. */
final class Draws {
  private final List<String> failures = new ArrayList<>();
  private final Map<String, Integer> tally = new TreeMap<>();

  void verify(Workspace workspace, Side side, Map<String, Inspection> draws) throws IOException {
    OwnQueries.verify(workspace, side, draws)
        .forEach((name, seen) -> judge(name, draws.get(name), seen));
    System.out.println("Spark " + side.label() + ": " + tally + ", " + failures.size() + " wrong");
  }

  void assertAllRight(int leastExact, String... seen) {
    assertThat(String.join("\n", failures)).isEmpty();
    assertThat(tally.get("exact")).isGreaterThanOrEqualTo(leastExact);
    assertThat(tally).containsKeys(seen);
  }

  private void judge(String name, Inspection inspection, ScanResult seen) {
    String query =
        name
            + " of "
            + inspection.roots().get(0)
            + ": "
            + inspection.selected().stream().map(Field::name).toList()
            + " where "
            + inspection.where();
    assertThat(InspectionFindings.of(inspection)).as(query).isNotEmpty();
    if (!seen.verified() || !inspection.readable()) {
      failures.add(
          query
              + ": predicted "
              + inspection.predictedBytes()
              + " bytes and "
              + inspection.predictedRows()
              + " rows, but read "
              + seen.dataBytes()
              + " and "
              + seen.evidence().reads().rowsScanned()
              + (seen.rightAnswer() ? "" : " for a wrong answer")
              + ": "
              + seen.evidence().prediction().map(each -> each.predicted().byFile())
              + " against "
              + seen.data().byFile());
    }
    tally.merge(inspection.exact() ? "exact" : "bound", 1, Integer::sum);
    if (inspection.deleteBytes() > 0) {
      tally.merge("deletes", 1, Integer::sum);
    }
    inspection.rowGroups().stream()
        .map(RowGroupFinding::skippedBy)
        .filter(label -> !label.isEmpty())
        .distinct()
        .forEach(label -> tally.merge(label, 1, Integer::sum));
  }
}
