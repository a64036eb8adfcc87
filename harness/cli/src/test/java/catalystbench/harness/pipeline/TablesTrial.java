package catalystbench.harness.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.Fixtures;
import catalystbench.harness.InWorker;
import catalystbench.harness.StoredRun;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.RowGroupFinding;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Tables that Spark wrote, overwrote, deleted from and compacted, through their real connectors.
 */
class TablesTrial {
  private static final String ROWS =
      "SELECT id, CAST(id %% 4 AS INT) AS shop, concat('n', lpad(id, 5, '0')) AS name, id / 8 AS amount, date_add(DATE '2025-01-01', CAST(id / 100 AS INT)) AS day,"
          + " TIMESTAMP_NTZ '2025-01-01 00:00:00' + make_interval(0, 0, 0, 0, 0, CAST(id AS INT)) AS seen, nullif(id %% 7 * 2, 0) AS grade,"
          // Iceberg reads small files in another way, so the last ones are made large.
          + " IF(id < 6000, '', array_join(transform(sequence(1, 20), n -> sha2(concat(id, '-', n), 512)), '')) AS padding FROM range(%d, %d, 1, 1)";

  private static final List<String> FILTERS =
      List.of(
          "",
          "shop = 1",
          "id = 7001",
          "id < 2500 AND shop > 1",
          "name LIKE 'n090%'",
          "day BETWEEN '2025-02-01' AND '2025-02-03'",
          "seen >= '2025-01-07 12:00:00'",
          "grade = 5",
          "grade IS NULL AND amount > 1000",
          "id IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 9001)",
          "NOT (shop = 0 OR id > 3000)",
          "name LIKE '%77'");

  @TempDir private Path temp;

  @ParameterizedTest
  @EnumSource(TableFormat.class)
  void predictedBytesEqualAuditedBytes(TableFormat format) throws IOException {
    Lake lake = new Lake(format, temp);
    Path table = temp.resolve("trips");
    write(lake);
    Map<String, Inspection> inspections = new LinkedHashMap<>();
    try (Workspace workspace = new Workspace(Terminal.silent(), List.of(table))) {
      Side side = lake.side(workspace);
      try (SparkOptimizer spark = new SparkOptimizer(workspace, side)) {
        for (String where : FILTERS) {
          inspections.put(
              "q" + inspections.size(),
              Inspection.of(List.of(table), where.isEmpty() ? "" : "amount", where, spark));
        }
      }
      OwnQueries.verify(workspace, side, inspections)
          .forEach(
              (name, seen) -> {
                Inspection predicted = inspections.get(name);
                System.out.println(
                    format
                        + " "
                        + predicted.where()
                        + ": "
                        + predicted.predictedBytes()
                        + " bytes predicted, "
                        + seen.dataBytes()
                        + " read");
                assertThat(predicted.exact()).as(predicted.where()).isTrue();
                assertThat(seen.verified())
                    .as(
                        predicted.where()
                            + ": "
                            + predicted.predictedRows()
                            + " rows predicted, but "
                            + seen)
                    .isTrue();
              });
    }
    assertThat(inspections.get("q0").predictedRows()).isEqualTo(9_900);
    assertThat(
            inspections.values().stream()
                .flatMap(each -> each.rowGroups().stream())
                .map(RowGroupFinding::skippedBy))
        .contains("partition", "file-statistics", "statistics", "dictionary");
    assertThat(Cli.run("inspect", temp.resolve("marked"), "--verify").exits(0).out())
        .contains("and 9 of 9 rows", "from 1 file of deletes", "The answer has 8 rows");
    StoredRun run = new StoredRun(temp.resolve("run"));
    Cli.run(
            "run",
            "--sql",
            Files.writeString(temp.resolve("all.sql"), "select id from t"),
            "--table",
            "t=" + table,
            "--spark",
            lake.spark(),
            "--no-timing",
            "--no-report",
            "--out",
            run.folder())
        .exits(0);
    assertThat(run.scan("sql/all", "rows_out")).isEqualTo(9_900);
  }

  private void write(Lake lake) throws IOException {
    boolean delta = lake.format() == TableFormat.DELTA;
    String using = " USING " + lake.format().source();
    List<String> trips =
        List.of(
            "CREATE TABLE #"
                + using
                + " PARTITIONED BY (shop) TBLPROPERTIES ("
                + (delta
                    ? "'delta.checkpointInterval' = 3"
                    : "'write.parquet.row-group-size-bytes' = 4096")
                + ") AS "
                + String.format(Locale.ROOT, ROWS, 50_000, 50_100),
            "INSERT OVERWRITE # " + String.format(Locale.ROOT, ROWS, 0, 3_000),
            "INSERT INTO # " + String.format(Locale.ROOT, ROWS, 3_000, 6_000),
            "DELETE FROM # WHERE id BETWEEN 100 AND 199",
            delta
                ? "OPTIMIZE #"
                : "CALL lake.system.rewrite_data_files(table => 'trips', options => map('min-input-files', '2'))",
            "INSERT INTO # " + String.format(Locale.ROOT, ROWS, 6_000, 10_000));
    List<String> marked =
        List.of(
            "CREATE TABLE #"
                + using
                + " TBLPROPERTIES ("
                + (delta
                    ? "'delta.enableDeletionVectors' = true"
                    : "'write.delete.mode' = 'merge-on-read'")
                + ") AS SELECT id FROM range(0, 9, 1, 1)",
            "DELETE FROM # WHERE id = 3");
    lake.write(
        Map.of("trips", trips, "marked", marked),
        worker -> assertOnlyRead(worker, lake.name("marked"), using));
  }

  private void assertOnlyRead(InWorker worker, String name, String using) throws IOException {
    // The table moves out of the folders that may be written, and keeps its path through a link.
    Path theirs = Files.move(temp.resolve("marked"), temp.resolve("theirs"));
    Files.createSymbolicLink(temp.resolve("marked"), theirs);
    Map<String, String> before = Fixtures.contents(theirs);
    for (String write :
        List.of(
            "MERGE INTO #t t USING (SELECT 1L AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET id = 20",
            "UPDATE #t SET id = 20",
            "DELETE FROM #t",
            "ALTER TABLE #t ADD COLUMN c INT",
            "REPLACE TABLE #t" + using + " AS SELECT 1L AS id")) {
      assertThat(worker.sql(write.replace("#t", name))).as(write).contains("[WRITE_REFUSED]");
    }
    assertThat(Fixtures.contents(theirs)).isEqualTo(before);
    Files.move(theirs, temp.resolve("marked"), StandardCopyOption.REPLACE_EXISTING);
  }
}
