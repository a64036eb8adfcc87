package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole comparisons on real Spark. Their verdicts depend on the machine, and are not asserted. */
class TimingTrial {
  @TempDir private Path temp;

  @Test
  void aQuickCalibrationJudgesEverySlowdown() {
    StoredRun run = new StoredRun(temp.resolve("run"));
    assertThat(
            Cli.run(
                    "calibrate",
                    "pruning/all-columns",
                    "--rows",
                    20_000,
                    "--quick",
                    "--warm-up",
                    0,
                    "--no-report",
                    "--out",
                    run.folder(),
                    "--conf",
                    "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1")
                .exits(0)
                .out())
        .contains("No slowdown: ", "10% slowdown: detected in");
    assertThat(
            run.select("changes.csv", "split_part(candidate, '+', 2)", "slowdown_low IS NOT NULL"))
        .containsExactly(List.of("0%"), List.of("5%"), List.of("10%"));
  }
}
