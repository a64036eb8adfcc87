package catalystbench.core.audit;

import catalystbench.core.Settings;
import catalystbench.core.protocol.Reply;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import scala.jdk.javaapi.CollectionConverters;

/** Reads Spark's plans: as text that is the same in every JVM, and as scan nodes. */
public final class Plans {
  /** Settings under which Spark does not cut a plan's text short. */
  static final Map<String, String> UNABRIDGED =
      Map.of(
          "spark.sql.maxMetadataStringLength",
          "100000",
          "spark.sql.debug.maxToStringFields",
          "1000");

  private static final Pattern IDS =
      Pattern.compile(
          "#\\d+L?|,? \\[plan_id=\\d+\\]|@[0-9a-f]{5,8}\\b|\\$\\$Lambda[$\\d]*/0x\\p{XDigit}+|(?<=InsertIntoHadoopFsRelationCommand).*");
  private static final Pattern LOCATION =
      Pattern.compile("(Location: \\w+\\(\\d+ paths\\))\\[.*?(?=, PartitionFilters: )");

  private Plans() {}

  /** The plan as Spark makes it before running anything. */
  public static String physical(SparkSession spark, Dataset<Row> rows) {
    return Settings.during(spark, UNABRIDGED, () -> text(rows.queryExecution().executedPlan()));
  }

  static String text(QueryPlan<?> plan) {
    return normalized(plan.treeString());
  }

  static String normalized(String text) {
    return IDS.matcher(LOCATION.matcher(text).replaceAll("$1")).replaceAll("");
  }

  /** The file scans in a plan. Those behind a cached relation count only if asked for. */
  static Stream<FileSourceScanExec> scans(SparkPlan plan, boolean behindCache) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return scans(adaptive.executedPlan(), behindCache);
    }
    if (plan instanceof QueryStageExec stage) {
      return scans(stage.plan(), behindCache);
    }
    if (plan instanceof InMemoryTableScanExec cache && behindCache) {
      return scans(cache.relation().cachedPlan(), true);
    }
    if (plan instanceof FileSourceScanExec scan) {
      return Stream.of(scan);
    }
    return CollectionConverters.asJava(plan.children()).stream()
        .flatMap(child -> scans(child, behindCache));
  }

  static Reply.ScanNode described(FileSourceScanExec scan) {
    return new Reply.ScanNode(
        List.of(scan.requiredSchema().fieldNames()),
        scan.metadata().apply("PushedFilters"),
        IDS.matcher(scan.metadata().apply("PartitionFilters")).replaceAll(""),
        scan.relation().location().rootPaths().last().getName(),
        scan.metrics().apply("numOutputRows").value());
  }
}
