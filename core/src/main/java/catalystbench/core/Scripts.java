package catalystbench.core;

import catalystbench.core.protocol.Names;
import catalystbench.core.protocol.Script;
import catalystbench.core.python.PythonDriver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Builds each script's query in a session of its own, so that no view or setting leaks. */
public final class Scripts {
  private final SparkSession root;
  private final Map<List<Object>, StructType> schemas = new HashMap<>();

  public Scripts(SparkSession root) {
    this.root = root;
  }

  public Dataset<Row> query(Script script, Map<String, String> settings) {
    SparkSession spark = session(settings);
    mentioned(script)
        .forEach(
            (name, input) ->
                open(spark, input, settings).createOrReplaceTempView(Names.quote(name)));
    script.before().forEach(statement -> spark.sql(statement));
    return script.pythonFile().isEmpty()
        ? spark.sql(script.query())
        : PythonDriver.of(spark).query(spark, script);
  }

  /**
   * Does ahead what only the first query on each table would, so that all make the same requests.
   */
  public void inferSchemas(Script script, Map<String, String> settings) {
    mentioned(script).values().stream()
        .filter(input -> !schemas.containsKey(List.of(input, settings)))
        .forEach(
            input ->
                schemas.put(
                    List.of(input, settings), open(session(settings), input, settings).schema()));
  }

  private SparkSession session(Map<String, String> settings) {
    SparkSession spark = root.newSession();
    settings.forEach((key, value) -> spark.conf().set(key, value));
    return spark;
  }

  /** IDENTIFIER and Python can spell a name from parts. */
  private static Map<String, Script.Input> mentioned(Script script) {
    Map<String, Script.Input> tables = new TreeMap<>(script.tables());
    tables
        .keySet()
        .removeIf(
            name ->
                script.pythonFile().isEmpty()
                    && !script.mentions(Pattern.quote(name) + "|identifier"));
    return tables;
  }

  /**
   * Inferring a schema can take a pass over the data, so it is done once. A connector takes none.
   */
  private Dataset<Row> open(SparkSession spark, Script.Input input, Map<String, String> settings) {
    DataFrameReader reader = spark.read().format(input.format()).options(input.options());
    if (Set.of("delta", "iceberg").contains(input.format())) {
      return reader.load(input.path());
    }
    // Without this option Spark takes brackets, braces and stars in a path for a pattern.
    reader.option("__globPaths__", "false");
    return reader
        .schema(
            schemas.computeIfAbsent(
                List.of(input, settings), any -> reader.load(input.path()).schema()))
        .load(input.path());
  }
}
