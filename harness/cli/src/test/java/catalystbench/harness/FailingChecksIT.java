package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.support.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checks can fail, and a case that fails one gets no time. */
class FailingChecksIT {
  @TempDir private Path temp;

  @Test
  void withPushdownOffTheSortedCaseIsAMismatch() {
    StoredRun run = new StoredRun(temp.resolve("run"));
    Cli command =
        Cli.run(
                "run",
                "pushdown/sorted",
                "--rows",
                20_000,
                "--no-timing",
                "--conf",
                "spark.sql.parquet.filterPushdown=false",
                "--no-report",
                "--out",
                run.folder())
            .exits(1);

    assertThat(run.verdict("pushdown/sorted")).isEqualTo("mismatch");
    assertThat(run.verdict("pushdown/sorted-unfiltered")).isEqualTo("ok");
    assertThat(command.out())
        .contains("MISMATCH: pushdown/sorted")
        .doesNotContain("Every answer is right");
    Cli.run("check", run.folder()).exits(1);
  }

  @Test
  void aWrongAnswerPublishesNoTime() throws IOException {
    Path month = Fixtures.greenMonth(temp.resolve("lying.parquet"), 1, "int32", true);
    // Statistics that place half of the trips in 1970 make a pushed filter lose them.
    Fixtures.editFooter(
        month,
        footer ->
            footer
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(0)
                .getMeta_data()
                .setStatistics(
                    new org.apache.parquet.format.Statistics()
                        .setMin_value(new byte[8])
                        .setMax_value(new byte[8])
                        .setNull_count(0)));
    StoredRun run = new StoredRun(temp.resolve("run"));
    Cli command =
        Cli.run(
                "run",
                "views/sql",
                "views/cached",
                "--data",
                month,
                "--quick",
                "--workers",
                2,
                "--warm-up",
                1,
                "--no-report",
                "--out",
                run.folder())
            .exits(1);

    assertThat(run.scan("views/sql", "data_bytes"))
        .isEqualTo(run.scan("views/sql", "predicted_bytes"));
    assertThat(run.verdict("views/sql")).isEqualTo("mismatch");
    assertThat(command.out())
        .contains("views/sql on Spark " + Build.defaultSpark() + " gave a wrong answer");
    assertThat(run.cell("ratios.csv", "views/sql", "speedup")).isEmpty();
    assertThat(run.select("samples.csv", "DISTINCT \"case\", worker, phase", "true"))
        .hasSize(8)
        .allMatch(row -> row.get(0).matches("views/(rescan|cached)"));
    assertThat(
            run.select(
                "ratios.csv",
                "\"case\"",
                "speedup_low::DOUBLE <= speedup::DOUBLE AND speedup::DOUBLE <= speedup_high::DOUBLE"))
        .containsExactly(List.of("views/cached"));
  }

  @Test
  void aReaderThatChangesValuesIsCaughtWithoutAFilter() {
    Path month =
        DuckDb.write(
            temp.resolve("old.parquet"),
            "SELECT TIMESTAMP '2024-01-01' AS tpep_pickup_datetime, 1 AS PULocationID, 1.0::DOUBLE AS total_amount, DATE '1000-01-01' AS founded");
    StoredRun run = new StoredRun(temp.resolve("run"));
    // Both of Spark's readers then move the date by five days.
    assertThat(
            Cli.run(
                    "run",
                    "pruning/report-columns",
                    "--data",
                    month,
                    "--no-timing",
                    "--conf",
                    "spark.sql.parquet.datetimeRebaseModeInRead=LEGACY",
                    "--no-report",
                    "--out",
                    run.folder())
                .exits(1)
                .out())
        .contains("where parquet-java without Spark gives");
    assertThat(run.select("scans.csv", "verdict", "true"))
        .containsExactly(List.of("mismatch"), List.of("ok"));
  }
}
