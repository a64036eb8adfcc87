package catalystbench.course.figures;

import catalystbench.course.findings.BreakEven;
import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.LineChart;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.figures.SideView;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Sample;
import catalystbench.harness.results.TimingRule;
import catalystbench.harness.support.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What takes time: filling a cache, writing partitions, warming up a JVM, and calling a UDF. */
final class TimeFigures {
  private static final int LEAST_QUERIES = 10;
  private static final List<String> UDFS =
      List.of(
          "rewrites/built-in",
          "rewrites/udf",
          "rewrites/pandas-udf",
          "rewrites/arrow-udf",
          "rewrites/python-udf");

  private TimeFigures() {}

  static Optional<Figure> breakEven(SideView view) {
    List<BreakEven> all = BreakEven.of(view.findings(), view.spark());
    String title = StringUtils.capitalize(BreakEven.findings(all, ", and "));
    List<Panel> panels = all.stream().map(TimeFigures::cumulative).toList();
    String note =
        "Each panel is for one narrow query. The lines are worked out from the typical time of each step, without intervals. Where they cross, the work has paid for itself.";
    return all.isEmpty()
        ? Optional.empty()
        : Optional.of(view.figure("break-even", title, panels, note));
  }

  private static Panel cumulative(BreakEven costs) {
    long queries = Math.max(LEAST_QUERIES, 2 * costs.queries().orElse(0L));
    List<Datum> data = new ArrayList<>();
    for (double count : List.of(0.0, (double) queries)) {
      data.add(Datum.of("Rescanning", "", count * costs.before() / 1e9).at(count));
    }
    for (double count : List.of(0.0, (double) queries)) {
      double nanos = costs.once() + count * costs.after();
      data.add(Datum.of(costs.investment().title(), "", nanos / 1e9).at(count));
    }
    if (costs.queries().isPresent()) {
      double meeting = costs.once() / (costs.before() - costs.after());
      data.add(Datum.of("Break-even", "", meeting * costs.before() / 1e9).at(meeting));
    }
    return new LineChart(
        "",
        "Queries",
        LineChart.Scale.COUNT,
        "Total time (s)",
        Unit.SECONDS,
        data,
        Set.of("Break-even"));
  }

  static Optional<Figure> udfs(SideView view) {
    List<Datum> data =
        view.cases(UDFS, id -> view.millis(id).isPresent()).stream()
            .map(id -> Datum.of("Time", CaseLabels.of(view, id), view.millis(id).orElseThrow()))
            .toList();
    if (data.size() < 2) {
      return Optional.empty();
    }
    Datum slowest =
        Collections.max(data.subList(1, data.size()), Comparator.comparingDouble(Datum::amount));
    double factor = slowest.amount() / data.get(0).amount();
    String times = Math.max(factor, 1 / factor) < Overview.GAIN ? "about" : Text.ratio(factor);
    String builtIn = StringUtils.uncapitalize(data.get(0).item());
    String title = "%s takes %s as long as %s".formatted(slowest.item(), times, builtIn);
    String note =
        view.chosen().isEmpty() ? "Each takes the absolute value of every trip's total. " : "";
    Panel chart = new RowChart("", "Time (ms)", Unit.MILLISECONDS, data);
    return Optional.of(view.figure("udfs", title, List.of(chart), note + SideView.intervals(data)));
  }

  /** Our own workers are primed before their first case, so only the course's JVM starts cold. */
  static Optional<Figure> warmUp(SideView view) {
    List<Sample> calls = view.run().ruleSamples().getOrDefault(TimingRule.COURSE, List.of());
    Function<String, List<Sample>> own =
        id -> inOrder(calls, new CaseKey(view.spark(), id)).toList();
    String usual = calls.isEmpty() ? "" : calls.get(0).key().caseId();
    return view.oneCase(usual, id -> own.apply(id).size() > 1 && view.millis(id).isPresent())
        .map(id -> warmUp(view, id, own.apply(id)));
  }

  private static Figure warmUp(SideView view, String id, List<Sample> calls) {
    List<Datum> data = new ArrayList<>();
    for (Sample call : calls) {
      data.add(
          Datum.of("The course's calls, in a fresh JVM", id, call.nanos() / 1e6)
              .at(data.size() + 1));
    }
    double steady = view.millis(id).orElseThrow().value();
    IntStream.of(1, calls.size())
        .forEach(call -> data.add(Datum.of("Warmed up", id, steady).at(call)));
    long score = view.findings().score(TimingRule.COURSE, calls.get(0).key()).orElseThrow();
    return view.figure(
        "warm-up",
        "This query's first call takes %s its warmed-up time"
            .formatted(Text.ratio(data.get(0).amount() / steady)),
        List.of(LineChart.ofTimes("Call", LineChart.Scale.COUNT, data)),
        "The course discards the first call and takes the median of the next three, which is %s the warmed-up time."
            .formatted(Text.ratio(score / 1e6 / steady)));
  }

  private static Stream<Sample> inOrder(List<Sample> samples, CaseKey key) {
    return samples.stream()
        .filter(sample -> sample.key().equals(key))
        .sorted(Comparator.comparing(Sample::phase).thenComparingInt(Sample::iteration));
  }
}
