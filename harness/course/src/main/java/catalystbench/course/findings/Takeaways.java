package catalystbench.course.findings;

import static catalystbench.course.findings.BreakEven.Investment.CACHING;
import static catalystbench.course.findings.BreakEven.Investment.PARTITIONING;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.support.Text;
import catalystbench.harness.text.RunTables;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.protocol.Reply;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One plain sentence for each optimization. */
record Takeaways(RunTables side) {
  /**
   * One worker has shown two queries with the same plan a third apart, so it shows only more than
   * this.
   */
  private static final double ONE_WORKERS_LUCK = 2;

  List<String> sentences() {
    return Stream.of(
            sentence("Column pruning", on("pruning/report-columns", this::pruning)),
            sentence(
                "Predicate pushdown",
                on(
                    "pushdown/no-statistics",
                    ratio ->
                        "without Parquet's min/max statistics, a filter reads " + share(ratio)),
                on(
                    "pushdown/sorted",
                    ratio ->
                        "with statistics and rows sorted by the filtered column, the filter "
                            + reads(ratio))),
            sentence(
                "Partition pruning",
                on(
                    "partition/one-zone",
                    ratio ->
                        "a filter on the partition column " + reads(ratio) + paying(PARTITIONING))),
            sentence("Temp views", on("views/sql", this::views)),
            sentence(
                "Caching",
                on(
                    "views/cached",
                    ratio -> "a query on a cached view " + reads(ratio) + paying(CACHING))),
            sentence(
                "Plan rewrites",
                timed(
                    "rewrites/codegen",
                    "with whole-stage code generation turned on, a query gives the same answer"),
                udfs()))
        .flatMap(Optional::stream)
        .toList();
  }

  /** None if all its clauses are empty. */
  private static Optional<String> sentence(String topic, String... clauses) {
    String text = Stream.of(clauses).filter(clause -> !clause.isEmpty()).collect(joining("; "));
    return text.isEmpty() ? Optional.empty() : Optional.of(topic + ": " + text + ".");
  }

  /** Empty unless the case and its control passed their audit. */
  private String on(String caseId, Function<Ratio, String> clause) {
    return side.ratio(caseId).map(clause).orElse("");
  }

  private String timed(String caseId, String clause) {
    return on(caseId, ratio -> ratio.speedup().isPresent() ? clause + speed(ratio) : "");
  }

  private ScanResult scan(String caseId) {
    return side.passed(caseId).orElseThrow();
  }

  private String reads(Ratio ratio) {
    return "reads " + share(ratio) + speed(ratio);
  }

  private String share(Ratio ratio) {
    long own = scan(ratio.key().caseId()).dataBytes();
    long control = scan(ratio.control()).dataBytes();
    return own == 0 && control > 0
        ? "nothing from the files"
        : (own == control ? "all" : Text.percent(own, control)) + " of the bytes";
  }

  /** Such as " and is 4.00× as fast"; empty if it was not timed. */
  private static String speed(Ratio ratio) {
    if (ratio.speedup().isEmpty()) {
      return "";
    }
    double value = ratio.speedup().get().value();
    Optional<Estimate.Interval> range = ratio.speedup().get().interval();
    Estimate.Interval rough =
        new Estimate.Interval(value / ONE_WORKERS_LUCK, value * ONE_WORKERS_LUCK);
    return RunTables.speed(value, range.orElse(rough), range.isPresent() ? "" : "about ");
  }

  private String paying(BreakEven.Investment investment) {
    return BreakEven.of(side.findings(), side.spark()).stream()
        .filter(costs -> costs.investment() == investment)
        .map(costs -> "; " + costs.balance())
        .collect(joining());
  }

  private String pruning(Ratio ratio) {
    return "selecting %s of %s columns %s"
        .formatted(columns(ratio.key().caseId()), columns(ratio.control()), reads(ratio));
  }

  private int columns(String caseId) {
    return scan(caseId).evidence().plans().shape().scanColumns().size();
  }

  private String views(Ratio ratio) {
    boolean same = plan(ratio.key().caseId()).equals(plan(ratio.control()));
    return "SQL over a view gets %s the DataFrame API%s"
        .formatted(same ? "the same plan as" : "another plan than", speed(ratio));
  }

  private String plan(String caseId) {
    return scan(caseId).evidence().plan(Reply.Observation.PHYSICAL);
  }

  private String udfs() {
    return StringUtils.defaultIfEmpty(
        timed("rewrites/python-udf", "a Python UDF gives the same answer as a built-in function"),
        on("rewrites/built-in-filter", ratio -> "a filter that no UDF hides " + reads(ratio)));
  }
}
