package catalystbench.harness.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.InWorker;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.Connectors;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/** A folder of Delta or Iceberg tables, which real Spark writes through the real connector. */
record Lake(TableFormat format, Path folder) {
  /** Iceberg's cache of deletes would otherwise serve one query with what another had read. */
  private static final Map<String, String> READING =
      Map.of(
          "spark.databricks.delta.snapshotPartitions",
          "1",
          "spark.sql.iceberg.executor-cache.timeout",
          "1ms");

  String spark() {
    return format == TableFormat.DELTA ? Build.defaultSpark() : Connectors.ICEBERGS_SPARK;
  }

  /** What SQL calls the table in this subfolder. */
  String name(String table) {
    return format == TableFormat.DELTA ? "delta.`" + folder.resolve(table) + "`" : "lake." + table;
  }

  Side side(Workspace workspace) throws IOException {
    return workspace.side(workspace.engine(spark()), READING);
  }

  /**
   * Runs each table's statements, in which # stands for its name, and then further work in the same
   * worker.
   */
  void write(Map<String, List<String>> statements, IOConsumer<InWorker> afterwards)
      throws IOException {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "spark.sql.shuffle.partitions",
                "1",
                "spark.databricks.delta.snapshotPartitions",
                "1",
                "spark.hadoop.parquet.block.row.count.limit",
                "400",
                "spark.hadoop.parquet.page.row.count.limit",
                "150"));
    if (format == TableFormat.ICEBERG) {
      settings.putAll(
          Map.of(
              "spark.sql.catalog.lake",
              "org.apache.iceberg.spark.SparkCatalog",
              "spark.sql.catalog.lake.type",
              "hadoop",
              "spark.sql.catalog.lake.warehouse",
              folder.toString()));
    }
    try (Workspace workspace = new Workspace(Terminal.silent(), List.of());
        InWorker worker =
            new InWorker(
                workspace,
                spark(),
                Connectors.addedTo(settings, format, spark(), Terminal.silent()),
                true)) {
      statements.forEach(
          (table, own) -> {
            worker.allow(folder.resolve(table));
            own.forEach(
                statement ->
                    assertThat(worker.sql(statement.replace("#", name(table))))
                        .as(statement)
                        .isEmpty());
          });
      afterwards.accept(worker);
    }
  }
}
