package catalystbench.worker;

import static catalystbench.worker.answers.Trees.list;

import catalystbench.protocol.Table;
import catalystbench.worker.answers.Trees;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.python.PythonUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.Option;

/**
 * What must be called in another way on some Sparks. All else is compiled against the oldest, and
 * links on every later one. For Scala 2.12, the build renames {@code Seq} in a copy of this jar.
 */
public final class Releases {
  /** From Spark 3.4. */
  private static final String NORMALIZATION = "injectPlanNormalizationRule";

  /** The part of some SQL that an error points at. Its start and stop count code points. */
  public record Pointer(
      String sql, Option<Object> line, Option<Object> position, int start, int stop) {}

  private Releases() {}

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Each caller knows the type.
  static <T> T call(Object target, String method, Object... arguments) {
    return (T) Failable.get(() -> MethodUtils.invokeMethod(target, true, method, arguments));
  }

  static boolean has(Object target, String method) {
    return Stream.of(target.getClass().getMethods())
        .anyMatch(each -> each.getName().equals(method));
  }

  /** They are private on Spark 3.3. */
  public static List<Filter> pushedFilters(FileSourceScanExec scan) {
    return list(call(scan, "pushedDownFilters"));
  }

  /** From Spark 3.5, a partition's files are of another class. */
  static Stream<Path> paths(PartitionDirectory partition) {
    List<?> files = list(partition.files());
    return files.stream().map(file -> Releases.<Path>call(file, "getPath"));
  }

  /** Their manager is a class up to Spark 4.1, and then an interface. */
  public static String currentCatalog(SparkSession spark) {
    return Releases.<CatalogPlugin>call(spark.sessionState().catalogManager(), "currentCatalog")
        .name();
  }

  public static void resetCatalogs(SparkSession spark) {
    Object unused = call(spark.sessionState().catalogManager(), "reset");
  }

  /** Spark 3.3 has none. */
  public static Stream<Pointer> pointers(Throwable failure) {
    Object[] contexts =
        failure instanceof SparkThrowable && has(failure, "getQueryContext")
            ? call(failure, "getQueryContext")
            : new Object[0];
    return Stream.of(contexts)
        .filter(each -> has(each, "sqlText") && Releases.<Boolean>call(each, "isValid"))
        .map(
            each ->
                new Pointer(
                    Releases.<Option<String>>call(each, "sqlText").get(),
                    call(each, "line"),
                    call(each, "startPosition"),
                    call(each, "startIndex"),
                    call(each, "stopIndex")));
  }

  /** Has each session apply a rule between its analyzer and its optimizer. */
  public static void beforeOptimizer(
      SparkSessionExtensions extensions, Function<SparkSession, Rule<LogicalPlan>> rule) {
    if (has(extensions, NORMALIZATION)) {
      Function1<SparkSession, Rule<LogicalPlan>> builder = rule::apply;
      Object unused = call(extensions, NORMALIZATION, builder);
      return;
    }
    // Spark 3.3 looks for cached data at that very point.
    CacheManager cache =
        new CacheManager() {
          @Override
          public LogicalPlan useCachedData(LogicalPlan plan) {
            return super.useCachedData(rule.apply(SparkSession.active()).apply(plan));
          }
        };
    extensions.injectParser(
        (spark, parser) -> {
          Failable.run(
              () -> FieldUtils.writeField(spark.sharedState(), "cacheManager", cache, true));
          return parser;
        });
  }

  /**
   * Spark 3.3 has no timestamp without a zone, and fails on a footer in which a later Spark names
   * one. It reads such a column as it does in other writers' files: as an instant.
   */
  static Dataset<Row> read(
      SparkSession spark, String format, Map<String, String> options, List<String> paths) {
    if (!lacksNtz(spark) || !format.equals(Table.PARQUET)) {
      return spark.read().options(options).format(format).load(paths.toArray(String[]::new));
    }
    HadoopFsRelation files =
        (HadoopFsRelation)
            new DataSource(
                    spark,
                    format,
                    Trees.seq(paths),
                    Option.empty(),
                    Trees.seq(List.of()),
                    Option.empty(),
                    PythonUtils.toScalaMap(options),
                    Option.empty())
                .resolveRelation(true);
    StructType instants =
        (StructType)
            DataType.fromJson(
                files
                    .dataSchema()
                    .json()
                    .replace("\"type\":\"timestamp_ntz\"", "\"type\":\"timestamp\""));
    return spark.baseRelationToDataFrame(
        files.copy(
            files.location(),
            files.partitionSchema(),
            instants,
            files.bucketSpec(),
            files.fileFormat(),
            files.options(),
            spark));
  }

  /** With a cast to that type made likewise. */
  static String[] expressions(SparkSession spark, List<String> sql) {
    return sql.stream()
        .map(each -> lacksNtz(spark) ? each.replace(" AS TIMESTAMP_NTZ)", " AS TIMESTAMP)") : each)
        .toArray(String[]::new);
  }

  private static boolean lacksNtz(SparkSession spark) {
    return spark.version().startsWith("3.3.");
  }
}
