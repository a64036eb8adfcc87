package catalystbench.harness.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.filters.Field;
import catalystbench.harness.inspection.Conclusion;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.RowGroupFinding;
import catalystbench.harness.inspection.Verification;
import catalystbench.harness.support.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On random tables and queries, Spark reads what is predicted. {@code -Ddraws} and {@code -Dseed}
 * widen it.
 */
class PredictionPropertyIT {
  private static final int DRAWS = Integer.getInteger("draws", 40);
  private static final long SEED = Long.getLong("seed", 1);
  private static final int DRAWS_PER_TABLE = 10;

  @Test
  void exactPredictionsEqualTheAuditAndBoundsHold(@TempDir Path temp) throws IOException {
    RandomTables random = new RandomTables(SEED);
    Map<String, Inspection> draws = new LinkedHashMap<>();
    Path table = temp;
    for (int draw = 0; draw < DRAWS; draw++) {
      table = draw % DRAWS_PER_TABLE == 0 ? random.write(temp.resolve("table" + draw)) : table;
      draws.put(
          "draw" + draw,
          Inspection.of(
              List.of(table), random.select(), random.where(Files.isDirectory(table), 2)));
    }

    List<String> failures = new ArrayList<>();
    Map<String, Integer> tally = new TreeMap<>();
    try (Rig rig = new Rig(Terminal.silent(), List.of())) {
      Map<String, Verification> audits =
          OwnQueries.verify(rig, rig.side(rig.defaultSpark(), Map.of()), draws);
      draws.forEach(
          (name, inspection) -> {
            String query =
                name
                    + " of "
                    + temp.relativize(inspection.roots().get(0))
                    + ": "
                    + inspection.selected().stream().map(Field::name).toList()
                    + " where "
                    + inspection.where();
            assertThat(Conclusion.of(inspection)).as(query).isNotEmpty();
            Verification seen = audits.get(name);
            if (!seen.passed()) {
              failures.add(
                  query
                      + ": predicted "
                      + inspection.predictedBytes()
                      + " bytes and "
                      + inspection.predictedRows()
                      + " rows, but "
                      + seen);
            }
            tally.merge(inspection.exact() ? "exact" : "bound", 1, Integer::sum);
            inspection.rowGroups().stream()
                .map(RowGroupFinding::skippedBy)
                .filter(label -> !label.isEmpty())
                .distinct()
                .forEach(label -> tally.merge(label, 1, Integer::sum));
          });
    }
    System.out.println(DRAWS + " draws: " + tally);
    assertThat(String.join("\n", failures)).isEmpty();
    assertThat(tally.get("exact")).isGreaterThan(DRAWS / 2);
    assertThat(tally).containsKeys("bound", "statistics", "page-index");
  }
}
