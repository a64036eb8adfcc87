package catalystbench.harness.pipeline;

import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On random tables and queries, Spark reads what is predicted. {@code -Ddraws} and {@code -Dseed}
 * widen it, and {@code -Dspark.tested} names another Spark.
 */
class PredictionPropertyIT {
  private static final int DRAWS = Integer.getInteger("draws", 40);
  private static final long SEED = Long.getLong("seed", 1);
  private static final String SPARK = System.getProperty("spark.tested", Build.defaultSpark());
  private static final int DRAWS_PER_TABLE = 10;
  private static final int DRAWS_PER_WORKER = 1_000;

  private final RandomTables random = new RandomTables(SEED);
  private final Draws tally = new Draws();

  @Test
  void exactPredictionsEqualTheAuditAndBoundsHold(@TempDir Path temp) throws IOException {
    try (Workspace workspace = new Workspace(Terminal.silent(), List.of())) {
      Side side = workspace.side(workspace.engine(SPARK), Map.of());
      for (int first = 0; first < DRAWS; first += DRAWS_PER_WORKER) {
        Map<String, Inspection> draws = new LinkedHashMap<>();
        try (SparkOptimizer spark = new SparkOptimizer(workspace, side)) {
          Path table = temp;
          for (int draw = first; draw < Math.min(DRAWS, first + DRAWS_PER_WORKER); draw++) {
            table =
                draw % DRAWS_PER_TABLE == 0 ? random.write(temp.resolve("table" + draw)) : table;
            draws.put(
                "draw" + draw,
                Inspection.of(
                    List.of(table), random.select(), random.where(random.partitioned(), 2), spark));
          }
        }
        tally.verify(workspace, side, draws);
      }
    }
    tally.assertAllRight(DRAWS * 9 / 10, "statistics", "page-index");
  }
}
