package catalystbench.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.course.lesson.LessonSteps;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claims;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.Cache;
import catalystbench.protocol.CaseSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case, audited once on tiny generated data. */
class EveryCaseIT {
  private static final int ROWS = 20_000;
  private static Cli command;
  private static StoredRun run;
  private static String january;
  private static String months;

  @BeforeAll
  static void audit() throws IOException {
    run = new StoredRun(Fixtures.scratch("every-case"));
    command =
        Cli.run(
                "run",
                "all",
                "--no-timing",
                "--rows",
                ROWS,
                "--out",
                run.folder(),
                "--conf",
                "spark.hadoop.fs.s3a.secret.key=hunter2")
            .exits(0);
    List<Path> files = Fixtures.months();
    january = DuckDb.literal(files.get(0));
    months = files.stream().map(DuckDb::literal).collect(joining(", ", "read_parquet([", "])"));
  }

  @Test
  void everyListedCaseReadsThePredictedBytesAndRows() {
    assertThat(
            run.select(
                "scans.csv", "\"case\"", "data_bytes = predicted_bytes AND verdict <> 'mismatch'"))
        .hasSize(
            (int)
                    Cli.run("list")
                        .exits(0)
                        .out()
                        .lines()
                        .filter(
                            line ->
                                !line.matches("tpc(h|ds)/.*") && !line.contains(CaseSpec.PYSPARK))
                        .count()
                - 1);
    assertThat(run.select("evidence/audits.csv", "\"case\"", "predicted_rows <> rows_scanned"))
        .isEmpty();
  }

  @Test
  void pruningReadsTheColumnsThatDuckDbCounts() {
    String bytes = "SELECT sum(total_compressed_size) FROM parquet_metadata(" + january + ")";
    assertThat(run.scan("pruning/all-columns", "data_bytes")).isEqualTo(DuckDb.number(bytes));
    assertThat(run.scan("pruning/report-columns", "data_bytes"))
        .isEqualTo(
            DuckDb.number(
                bytes
                    + " WHERE path_in_schema IN ('tpep_pickup_datetime', 'PULocationID', 'total_amount')"));
  }

  @Test
  void onlySortedRowsWithStatisticsSkip() {
    assertThat(run.cell("evidence/audits.csv", "pushdown/no-statistics", "pushed_filters"))
        .contains("IsNotNull(PULocationID)", "EqualTo(PULocationID,");
    assertThat(run.cell("ratios.csv", "pushdown/no-statistics", "byte_ratio")).isEqualTo("1");
    assertThat(run.cell("ratios.csv", "pushdown/statistics", "byte_ratio")).isEqualTo("1");
    assertThat(run.scan("pushdown/sorted", "rows_scanned")).isLessThanOrEqualTo(ROWS / 4);
  }

  @Test
  void everyLayoutGivesTheBusiestZonesTrips() {
    long trips =
        DuckDb.number("SELECT count(*) FROM " + january + " GROUP BY PULocationID ORDER BY 1 DESC");
    for (String id :
        List.of(
            "pushdown/no-statistics",
            "pushdown/statistics",
            "pushdown/sorted",
            "partition/one-zone")) {
      assertThat(run.scan(id, "rows_out")).isEqualTo(trips);
      assertThat(run.cell("scans.csv", id, "answer"))
          .isEqualTo(run.cell("scans.csv", "pushdown/sorted", "answer"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pushdown/dictionary",
        "pushdown/page-index",
        "pushdown/bloom",
        "pruning/nested-field",
        "pruning/smallest-columns"
      })
  void eachMechanismSavesMostOfItsControlsBytes(String caseId) {
    assertThat(run.verdict(caseId)).isEqualTo("ok");
    assertThat(run.scan(caseId, "data_bytes"))
        .isLessThan(run.scan(run.cell("ratios.csv", caseId, "control"), "data_bytes") / 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pushdown/timestamp-ntz",
        "pushdown/date-trunc",
        "pushdown/cast",
        "pushdown/in-11"
      })
  void aMissedSkipKeepsItsControlsRowsAndReadsMore(String caseId) {
    String control = run.cell("ratios.csv", caseId, "control");
    assertThat(run.verdict(caseId)).isEqualTo("missed-skip");
    assertThat(run.scan(caseId, "rows_out")).isPositive().isEqualTo(run.scan(control, "rows_out"));
    assertThat(run.scan(caseId, "data_bytes")).isGreaterThan(run.scan(control, "data_bytes"));
  }

  @Test
  void countsSweepsAndWritesGiveTheirRows() {
    assertThat(run.scan("pruning/count", "data_bytes")).isZero();
    assertThat(run.scan("pruning/columns-19", "data_bytes"))
        .isEqualTo(run.scan("pruning/all-columns", "data_bytes"));
    assertThat(run.scan("pushdown/selectivity-one-row", "rows_out")).isEqualTo(1);
    assertThat(run.scan("pushdown/selectivity-100", "rows_out")).isEqualTo(ROWS);
    assertThat(run.scan("partition/files-512", "files_opened")).isEqualTo(512);
    assertThat(run.cell("scans.csv", "partition/write", "answer"))
        .isEqualTo(run.cell("scans.csv", "pruning/report-columns", "answer"));
  }

  @Test
  void onePartitionOpensOneFile() {
    assertThat(run.scan("partition/one-zone", "files_opened")).isEqualTo(1);
    assertThat(run.scan("partition/all-zones", "files_opened"))
        .isEqualTo(DuckDb.number("SELECT count(DISTINCT PULocationID) FROM " + january));
  }

  @Test
  void sqlAndTheApiShareTheirPlanAndAnswer() throws IOException {
    assertThat(run.plan("views/sql", "analyzed"))
        .isNotEqualTo(run.plan("views/dataframe", "analyzed"));
    assertThat(run.plan("views/sql", "physical"))
        .isEqualTo(run.plan("views/dataframe", "physical"));
    assertThat(run.cell("scans.csv", "views/sql", "answer"))
        .isEqualTo(run.cell("scans.csv", "views/dataframe", "answer"));
    assertThat(run.scan("views/sql", "rows_out"))
        .isEqualTo(
            DuckDb.number(
                "SELECT count(DISTINCT (PULocationID, date_trunc('hour', tpep_pickup_datetime))) FROM "
                    + months
                    + " WHERE tpep_pickup_datetime >= '2024-01-01' AND tpep_pickup_datetime < '2024-04-01'"));
  }

  @Test
  void aCachedViewOpensNoFile() throws IOException {
    assertThat(run.scan("views/cached", "files_opened")).isZero();
    assertThat(run.cell("ratios.csv", "views/cached", "byte_ratio")).isEmpty();
    assertThat(run.plan("views/cached", "physical")).contains("InMemoryTableScan");
    assertThat(run.plan("views/rescan", "physical")).doesNotContain("InMemoryTableScan");
  }

  @Test
  void theOutputNamesGeneratedDataAndSparksBrokenCounter() {
    assertThat(command.out()).contains("GENERATED", "bytesRead counter is far off");
    assertThat(command.out() + command.err()).doesNotContain("WARN");
    assertThat(run.scan("pruning/all-columns", "spark_reported_bytes"))
        .isLessThan(run.scan("pruning/all-columns", "data_bytes") / 10);
  }

  @Test
  void theFolderHoldsNoPathAndNoSecret() throws IOException {
    try (Stream<Path> files = Files.walk(run.folder())) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(file -> !file.toString().matches(".*\\.(png|pdf)"))
              .toList()) {
        assertThat(Files.readString(file))
            .as(file.toString())
            .doesNotContain(
                "hunter2", Cache.ofUser().root().toString(), "file:/", run.folder().toString());
      }
    }
  }

  @Test
  void everyRewritesControlHasAnotherPlanAndTheSameAnswer() throws IOException {
    List<List<String>> pairs =
        run.select("ratios.csv", "\"case\", control", "\"case\" LIKE 'rewrites/%'");
    assertThat(pairs).hasSize(12);
    for (List<String> pair : pairs) {
      assertThat(run.plan(pair.get(0), "optimized") + run.plan(pair.get(0), "executed"))
          .as(pair.get(0))
          .isNotEqualTo(run.plan(pair.get(1), "optimized") + run.plan(pair.get(1), "executed"));
      assertThat(run.cell("scans.csv", pair.get(0), "answer"))
          .isEqualTo(run.cell("scans.csv", pair.get(1), "answer"));
    }
    assertThat(run.folder().resolve("plans/" + Build.defaultSpark() + "/rewrites/fold.diff"))
        .content()
        .containsPattern("(?m)^- .*1 = 1")
        .containsPattern("(?m)^\\+ .*isnotnull");
    assertThat(command.err()).doesNotContain("switches nothing off");
  }

  @Test
  void theOrdersHaveAHundredColumnsAndOneInTwentyIsPaid() {
    assertThat(
            run.select("evidence/chunks.csv", "count(DISTINCT \"column\")", "file LIKE 'orders/%'"))
        .containsExactly(List.of("100"));
    assertThat(run.scan("pruning/orders-all-columns", "rows_out")).isEqualTo(ROWS / 4);
    // Of the paid ones, about four in five are above 100.
    assertThat(run.scan("pruning/orders", "rows_out")).isBetween(160L, 230L);
  }

  @Test
  void checkAcceptsTheRunAsStored() {
    assertThat(Cli.run("check", run.folder()).exits(0).out()).contains("pruning/report-columns");
  }

  @Test
  void theCommittedRunIsWhatSparkGives() {
    for (String[] part :
        new String[][] {
          {"claims.csv", "claim, measured, verdict"},
          {"scans.csv", "\"case\", data_bytes, answer, verdict"}
        }) {
      assertThat(run.select(part[0], part[1], "true"))
          .containsAll(Fixtures.EVERY_CASE.select(part[0], part[1], "true"));
    }
    assertThat(command.out())
        .contains("Dictionaries can skip too", "neither confirmed nor refuted")
        .endsWith("add --data tlc.\n");
  }

  @Test
  void plainScansAreWitnessedWithoutSpark() {
    assertThat(
            run.select(
                "evidence/audits.csv",
                "\"case\"",
                "\"case\" LIKE 'pruning/%' AND witness <> 'parquet-java'"))
        .extracting(row -> row.get(0))
        .as("the others' source is no file, or another file")
        .containsExactlyInAnyOrder(
            "pruning/nested-struct",
            "pruning/nested-field",
            "pruning/orders",
            "pruning/orders-all-columns");
  }

  @Test
  void everyCaseAsksForItsDataInThePredictedReads() {
    assertThat(
            run.select(
                "scans.csv",
                "\"case\"",
                "predicted_reads IS NULL OR data_reads <> predicted_reads"))
        .as("only what writes is not counted")
        .containsExactly(List.of("partition/write-flat"), List.of("partition/write"));
    assertThat(run.scan("partition/many-files", "data_reads")).isEqualTo(100);
    assertThat(
            run.scan("partition/files-512", "listings") - run.scan("partition/files-8", "listings"))
        .isEqualTo(504);
  }

  @Test
  void withoutPythonItsCasesAreLeftOutInOneLine() {
    assertThat(command.err()).containsOnlyOnce("Left out 8 cases in Python");
    Cli.run("run", "rewrites/pandas-udf", "--rows", ROWS).refuses("needs --python");
  }

  @Test
  void plainSentencesComeBeforeAnyTable() {
    assertThat(command.out().lines().limit(6).map(line -> StringUtils.substringBefore(line, ":")))
        .containsExactly(
            "Column pruning",
            "Predicate pushdown",
            "Partition pruning",
            "Temp views",
            "Caching",
            "Plan rewrites");
    assertThat(command.out())
        .contains(
            "Contradicted: Without statistics, no filter can skip anything.",
            "test: fewer by any amount");
  }

  @Test
  void theLessonCoversEveryClaimAndMarksALineOfEveryPlan() {
    assertThat(LessonSteps.of(Optional.empty()).stream().flatMap(step -> step.claims().stream()))
        .containsExactlyInAnyOrderElementsOf(Claims.ALL.stream().map(Claim::id).toList());
    assertThat(
            Cli.run("lesson", "--run", run.folder())
                .exits(0)
                .out()
                .split("\n(?=\\w+, step \\d+ of)", -1))
        .hasSize(LessonSteps.of(Optional.empty()).size() + 1)
        .filteredOn(step -> !step.startsWith("Data: "))
        .allSatisfy(
            step ->
                assertThat(step)
                    .contains(
                        "result = ",
                        "\n  => ",
                        "in our words, and what this machine measured:\n  - ",
                        "Why:"));
  }

  /** One program holds every case's Java and SQL, as they are printed, and prints their plans. */
  @Test
  void thePrintedJavaAndSqlHaveTheCasesPlans(@TempDir Path temp) throws IOException {
    Run stored = RunReader.read(run.folder());
    Map<String, String> plans = PrintedCode.plans(stored, temp);

    assertThat(stored.evidence())
        .allSatisfy(
            audit ->
                assertThat(audit.notes())
                    .as(audit.key().caseId())
                    .containsKeys("code.python", "code.java"));
    assertThat(plans)
        .hasSizeGreaterThan(2 * stored.evidence().size() - 20)
        .allSatisfy(
            (name, plan) ->
                assertThat(PrintedCode.comparable(plan))
                    .as(name)
                    .isEqualTo(
                        PrintedCode.comparable(
                            Uncheck.get(
                                () ->
                                    run.plan(
                                        StringUtils.substringBefore(name, " "), "physical")))));
  }
}
