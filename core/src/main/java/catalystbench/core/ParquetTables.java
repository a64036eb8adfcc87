package catalystbench.core;

import static java.util.Objects.requireNonNull;

import catalystbench.core.protocol.Layout;
import catalystbench.core.protocol.Table;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Tables over Parquet files. Each is listed, and its schema inferred, once. */
public final class ParquetTables implements Tables {
  private final SparkSession spark;
  private final Map<String, Table> byLayout;
  private final boolean caching;
  private final Map<Table, Dataset<Row>> opened = new HashMap<>();

  ParquetTables(SparkSession spark, Map<String, Table> byLayout, boolean caching) {
    this.spark = spark;
    this.byLayout = byLayout;
    this.caching = caching;
  }

  public static Dataset<Row> open(SparkSession spark, Table table) {
    if (table.groups().isEmpty()) {
      return spark.range(table.generatedRows()).selectExpr(table.columns().toArray(String[]::new));
    }
    return table.groups().stream()
        // Without this option Spark takes brackets, braces and stars in a path for a pattern.
        .map(
            paths ->
                spark
                    .read()
                    .option("__globPaths__", "false")
                    .options(table.options())
                    .parquet(paths.toArray(String[]::new)))
        .map(
            rows ->
                table.columns().isEmpty()
                    ? rows
                    : rows.selectExpr(table.columns().toArray(String[]::new)))
        .reduce((left, right) -> left.unionByName(right, true))
        .orElseThrow();
  }

  @Override
  public SparkSession spark() {
    return spark;
  }

  @Override
  public Dataset<Row> read(Layout layout) {
    Table table =
        requireNonNull(
            byLayout.get(layout.name()),
            () -> "The case does not declare the layout " + layout.name());
    // Listing is off the clock, and a job with a task for each folder takes seconds.
    return opened.computeIfAbsent(
        table,
        key ->
            Settings.during(
                spark,
                Map.of("spark.sql.sources.parallelPartitionDiscovery.threshold", "100000"),
                () -> open(spark, key)));
  }

  @Override
  public Dataset<Row> cache(Dataset<Row> rows) {
    if (caching) {
      rows.cache().count();
    }
    return rows;
  }
}
