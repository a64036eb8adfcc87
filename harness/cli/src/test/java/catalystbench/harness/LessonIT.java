package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a student runs. */
class LessonIT {
  @TempDir private Path temp;

  @Test
  void aTopicIsMeasuredAndTaught() {
    assertThat(
            Cli.run(
                    "lesson",
                    "pruning",
                    "--rows",
                    20_000,
                    "--quick",
                    "--warm-up",
                    0,
                    "--no-report",
                    "--out",
                    temp)
                .exits(0)
                .out())
        .containsSubsequence(
            "Pruning, step 1 of 5",
            "result = trips.select(",
            "=>",
            "ReadSchema",
            "3 of 19 columns",
            "step 2 of 5",
            "too small to show",
            "step 5 of 5");
    Cli.run("lesson", "joins")
        .refuses("The topics are pruning, pushdown, partition, views, rewrites");
    Cli.run("lesson", "views", "--run", temp).refuses("has no case of this lesson");
    Cli.run("lesson", "--run", temp, "--quick").refuses("cannot go with --quick");
  }

  @Test
  void aReadersOwnVariationIsAuditedAgainstTheUnfilteredScan() throws IOException {
    StoredRun run = new StoredRun(temp);
    String out =
        Cli.run(
                "run",
                "--select",
                "fare_amount",
                "--where",
                "abs(tip_amount) > 10",
                "--rows",
                20_000,
                "--no-timing",
                "--no-report",
                "--out",
                temp)
            .exits(0)
            .out();

    assertThat(out)
        .startsWith("yours/query reads ")
        .contains("As it runs (physical):", "PushedFilters: [IsNotNull(tip_amount)]");
    assertThat(run.verdict("yours/query")).isEqualTo("ok");
    assertThat(run.scan("yours/query", "rows_out"))
        .isEqualTo(
            DuckDb.number(
                "SELECT count(*) FROM "
                    + DuckDb.literal(Fixtures.months().get(0))
                    + " WHERE abs(tip_amount) > 10"));
    assertThat(run.scan("yours/unfiltered", "rows_out")).isEqualTo(20_000);
    Cli.run("run", "--select", "fare_amont", "--rows", 20_000).refuses("Did you mean fare_amount");
  }

  @Test
  void inspectPrintsThePlans() throws IOException {
    assertThat(
            Cli.run(
                    "inspect",
                    Fixtures.months().get(0),
                    "--select",
                    "total_amount",
                    "--where",
                    "PULocationID = 132",
                    "--plan")
                .exits(0)
                .out())
        .containsSubsequence(
            "As written",
            "After the optimizer",
            "isnotnull",
            "As it runs",
            "EqualTo(PULocationID,132)",
            "ReadSchema: struct<PULocationID:int,total_amount:double>");
  }
}
