package catalystbench.harness.figures;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.LineChart;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Sample;
import catalystbench.harness.results.TimingRule;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.BreakEven;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What is paid once: filling a cache, writing partitions, and warming up a JVM. */
final class TimeFigures {
  private static final int LEAST_QUERIES = 10;
  private static final String COURSE_RULE = "The course's three timed calls";

  private TimeFigures() {}

  static Optional<Figure> breakEven(View view) {
    List<BreakEven> all = BreakEven.of(view.findings(), view.spark());
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(
            view.figure(
                "break-even",
                StringUtils.capitalize(
                    all.stream()
                        .map(each -> StringUtils.uncapitalize(each.finding()))
                        .collect(joining(", and "))),
                all.stream().map(TimeFigures::cumulative).toList(),
                "The lines are worked out from the typical time of each step, without intervals. They meet at the break-even point."));
  }

  private static Panel cumulative(BreakEven costs) {
    long queries = Math.max(LEAST_QUERIES, 2 * costs.queries().orElse(0L));
    List<Datum> data = new ArrayList<>();
    LongStream.of(0, queries)
        .forEach(
            count ->
                data.add(
                    Datum.of("Rescanning", "", count * costs.before() / 1e9).at((double) count)));
    LongStream.of(0, queries)
        .forEach(
            count ->
                data.add(
                    Datum.of(
                            costs.investment().title(),
                            "",
                            (costs.once() + count * costs.after()) / 1e9)
                        .at((double) count)));
    if (costs.queries().isPresent()) {
      double meeting = costs.once() / (costs.before() - costs.after());
      data.add(Datum.of("Break-even", "", meeting * costs.before() / 1e9).at(meeting));
    }
    return new LineChart(
        costs.sentence(),
        "Queries",
        LineChart.Scale.COUNT,
        "Total time (s)",
        Unit.SECONDS,
        data,
        Set.of("Break-even"));
  }

  /** Of the first timed pair, or of the first timed case. */
  static Optional<Figure> warmUp(View view) {
    List<String> timed =
        view.caseIds().stream().filter(id -> view.millis(id).isPresent()).limit(2).toList();
    if (timed.isEmpty()) {
      return Optional.empty();
    }
    CaseKey key = new CaseKey(view.spark(), timed.get(0));
    double steady = view.millis(key.caseId()).orElseThrow().value();
    List<Panel> panels = timed.stream().map(id -> curve(view, key.withCase(id))).toList();
    Optional<Long> byCourse = view.findings().score(TimingRule.COURSE, key);
    return Optional.of(
        view.figure(
            "warm-up",
            byCourse
                    .map(
                        nanos ->
                            "By the course's rule "
                                + key.caseId()
                                + " takes "
                                + Text.ratio(nanos / 1e6 / steady))
                    .orElse(
                        "The first execution of "
                            + key.caseId()
                            + " takes "
                            + Text.ratio(
                                panels.get(0).data().get(0).value().doubleValue() / steady))
                + " its warmed-up time",
            panels,
            "Every execution in the first worker, which warmed up on a tiny file first and ran the other cases in between."
                + (byCourse.isPresent()
                    ? " The course's rule ran in a fresh JVM of its own, after one warm-up."
                    : "")));
  }

  private static Panel curve(View view, CaseKey key) {
    int worker = view.findings().times().byWorker(key).firstKey();
    List<Datum> data = new ArrayList<>();
    inOrder(view.run().samples(), key)
        .filter(sample -> sample.worker() == worker)
        .forEachOrdered(
            sample ->
                data.add(
                    Datum.of(
                            sample.phase() == Sample.Phase.WARMUP ? "Warm-up" : "Measured",
                            key.caseId(),
                            sample.nanos() / 1e6)
                        .at(data.size() + 1)));
    inOrder(view.run().ruleSamples().getOrDefault(TimingRule.COURSE, List.of()), key)
        .filter(sample -> sample.phase() == Sample.Phase.MEASURE)
        .forEachOrdered(
            sample ->
                data.add(
                    Datum.of(COURSE_RULE, key.caseId(), sample.nanos() / 1e6)
                        .at(sample.iteration() + 1)));
    return new LineChart(
        key.caseId(),
        "Execution",
        LineChart.Scale.COUNT,
        "Time (ms)",
        Unit.MILLISECONDS,
        data,
        Set.of(COURSE_RULE));
  }

  private static Stream<Sample> inOrder(List<Sample> samples, CaseKey key) {
    return samples.stream()
        .filter(sample -> sample.key().equals(key))
        .sorted(Comparator.comparing(Sample::phase).thenComparingInt(Sample::iteration));
  }
}
