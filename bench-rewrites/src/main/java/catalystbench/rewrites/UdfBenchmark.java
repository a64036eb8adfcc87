package catalystbench.rewrites;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;

import catalystbench.protocol.CaseSpec;
import catalystbench.protocol.Layout;
import catalystbench.protocol.Scan;
import catalystbench.protocol.Trips;
import catalystbench.worker.Case;
import catalystbench.worker.Code;
import catalystbench.worker.SparkBenchmark;
import catalystbench.worker.Tables;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Param;

/**
 * What does a UDF hide from the optimizer? Each control does by a JVM UDF what its twin does by a
 * built-in, or has the UDF first. Expect every column that it takes to be read, nothing to be
 * pushed, and filters to keep their written order. Python UDFs are set against those twins: expect
 * the same, but for more time and a cheap filter that does move ahead.
 */
public class UdfBenchmark extends SparkBenchmark {
  private static final String UDF = "rewrites/udf";
  private static final String UDF_FILTER = "rewrites/udf-filter";
  private static final String UDF_FIRST = "rewrites/udf-first";

  private static final String BUILT_IN = "rewrites/built-in";
  private static final String BUILT_IN_FILTER = "rewrites/built-in-filter";
  private static final String ROW_BY_ROW =
      """
      absolute = F.udf(lambda total: None if total is None else abs(total), "double", useArrow=%s)
      result = ${table}.select(absolute("${total}"))""";

  @Param({UDF, BUILT_IN, UDF_FILTER, BUILT_IN_FILTER, UDF_FIRST, "rewrites/cheap-first"})
  public String caseId;

  @Override
  public List<Case> cases(Trips trips) {
    Scan totals = Scan.of(Layout.firstMonth(), List.of(trips.total()));
    Scan report = Scan.of(Layout.firstMonth(), trips.reportColumns());
    Scan sorted = Scan.of(Layout.sortedByZone(trips), trips.reportColumns());
    Scan bare = Scan.of(Layout.withoutStatistics(trips.reportColumns()), trips.reportColumns());
    Function<Tables, Dataset<Row>> absolute =
        tables -> tables.read(totals.layout()).selectExpr("abs(" + trips.total() + ")");
    String inZone = ".where(\"${zone} = ${busiest}\")";
    String dear = ".where(\"dear_udf(${total})\")";
    return List.of(
        Case.of(UDF, "The total's absolute value, by a JVM UDF", totals)
            .computing(
                tables ->
                    tables
                        .read(totals.layout())
                        .select(
                            udf(new JvmUdfs.Absolute(), DataTypes.DoubleType)
                                .apply(col(trips.total()))))
            .written(
                JvmUdfs.using(
                    JvmUdfs.Absolute.class,
                    "Double",
                    "${table}.selectExpr(\"absolute_udf(${total})\")")),
        Case.of(BUILT_IN, "The same by the built-in function", totals)
            .computing(absolute)
            .written(
                Code.of(
                    "${table}.selectExpr(\"abs(${total})\")", "SELECT abs(${total}) FROM ${table}"))
            .against(UDF),
        Case.of("rewrites/python-udf", "The same by a pickled Python UDF", totals)
            .computing(absolute)
            .onlyInPython(ROW_BY_ROW.formatted("False"))
            .against(BUILT_IN),
        Case.of("rewrites/arrow-udf", "The same by a Python UDF over Arrow", totals)
            .computing(absolute)
            .onlyInPython(ROW_BY_ROW.formatted("True"))
            .inSet(CaseSpec.PANDAS)
            .against(BUILT_IN),
        Case.of("rewrites/pandas-udf", "The same by a pandas UDF", totals)
            .computing(absolute)
            .onlyInPython(
                """
            absolute = F.pandas_udf(lambda totals: totals.abs(), "double")
            result = ${table}.select(absolute("${total}"))""")
            .inSet(CaseSpec.PANDAS)
            .against(BUILT_IN),
        Case.of("rewrites/udf-unused", "The same by a JVM UDF that takes two more columns", report)
            .computing(
                tables ->
                    tables
                        .read(report.layout())
                        .select(
                            udf(new JvmUdfs.Unused(), DataTypes.DoubleType)
                                .apply(
                                    trips.reportColumns().stream()
                                        .map(name -> col(name))
                                        .toArray(Column[]::new))))
            .written(
                JvmUdfs.using(
                    JvmUdfs.Unused.class,
                    "Double",
                    "${table}.selectExpr(\"unused_udf(${pickup}, ${zone}, ${total})\")"))
            .against(BUILT_IN),
        Case.of(
                "rewrites/python-udf-unused",
                "The same by a Python UDF that takes two more columns",
                report)
            .computing(absolute)
            .onlyInPython(
                """
                absolute = F.udf(
                    lambda pickup, zone, total: None if total is None else abs(total), "double", useArrow=False
                )
                result = ${table}.select(absolute(${report}))""")
            .against(BUILT_IN),
        Case.of(UDF_FILTER, "One zone of the sorted copy, tested inside a JVM UDF", sorted)
            .computing(
                tables ->
                    tables
                        .scan(sorted)
                        .where(
                            udf(new JvmUdfs.Same(), DataTypes.BooleanType)
                                .apply(col(trips.zone()), lit(trips.busiestZone()))))
            .written(
                JvmUdfs.using(
                    JvmUdfs.Same.class,
                    "Boolean",
                    "${table}.select(${report})\n.where(\"same_udf(${zone}, ${busiest})\")")),
        Case.of(
                BUILT_IN_FILTER,
                "The same by a plain comparison",
                sorted.where(trips.inBusiestZone()))
            .against(UDF_FILTER),
        Case.of("rewrites/python-udf-filter", "The same tested inside a Python UDF", sorted)
            .computing(tables -> tables.scan(sorted.where(trips.inBusiestZone())))
            .onlyInPython(
                """
            in_zone = F.udf(lambda zone: zone == ${busiest}, "boolean", useArrow=False)
            result = ${table}.select(${report}).where(in_zone("${zone}"))""")
            .against(BUILT_IN_FILTER),
        twoFilters(
                UDF_FIRST,
                "A UDF filter written before the zone filter",
                bare,
                trips,
                (rows, test) -> rows.where(test).where(trips.inBusiestZone()))
            .written(
                JvmUdfs.using(
                    JvmUdfs.Dear.class,
                    "Boolean",
                    "${table}.select(${report})\n" + dear + "\n" + inZone)),
        twoFilters(
                "rewrites/cheap-first",
                "The same written after it",
                bare,
                trips,
                (rows, test) -> rows.where(trips.inBusiestZone()).where(test))
            .written(
                JvmUdfs.using(
                    JvmUdfs.Dear.class,
                    "Boolean",
                    "${table}.select(${report})\n" + inZone + "\n" + dear))
            .against(UDF_FIRST),
        Case.of(
                "rewrites/python-udf-first",
                "A Python UDF filter written before the zone filter",
                bare.where(trips.inBusiestZone()))
            .computing(
                tables ->
                    tables.scan(bare.where(trips.inBusiestZone())).where(trips.total() + " > 20"))
            .onlyInPython(
                """
            dear = F.udf(lambda total: total is not None and total > 20, "boolean", useArrow=False)
            result = (
                ${table}.select(${report})
                .where(dear("${total}"))
                .where("${zone} = ${busiest}")
            )""")
            .against(UDF_FIRST));
  }

  private static Case twoFilters(
      String id,
      String description,
      Scan all,
      Trips trips,
      BiFunction<Dataset<Row>, Column, Dataset<Row>> filters) {

    BiFunction<Tables, UnaryOperator<Column>, Dataset<Row>> query =
        (tables, wrap) ->
            filters.apply(
                tables.scan(all),
                wrap.apply(
                    udf(new JvmUdfs.Dear(), DataTypes.BooleanType).apply(col(trips.total()))));
    return Case.of(id, description, all.where(trips.inBusiestZone()))
        .computing(tables -> query.apply(tables, test -> test))
        .noting("calls", Calls.counted(DataTypes.BooleanType, query));
  }
}
