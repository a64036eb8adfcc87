package catalystbench.harness.figures;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.results.RunEnvironment;
import catalystbench.harness.support.Text;
import catalystbench.harness.text.PooledRuns;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Each case across Spark versions or across machines. Sides share a figure only if they are alike
 * in all else.
 */
final class AcrossRuns {
  private static final int MOST_CASES = 16;

  private AcrossRuns() {}

  static List<Figure> versions(List<SideView> views) {
    List<Figure> figures = new ArrayList<>();
    Function<SideView, Object> setUp =
        view ->
            List.of(
                view.machine(),
                view.environment().os(),
                view.run().environment().setup(view.spark()));
    for (List<SideView> group : alike(views, setUp, SideView::spark)) {
      List<String> labels = group.stream().map(view -> "Spark " + view.spark()).toList();
      figure("Spark versions", group, labels, group.get(0).machine()).ifPresent(figures::add);
    }
    return figures;
  }

  static List<Figure> machines(List<SideView> views) {
    List<Figure> figures = new ArrayList<>();
    for (List<SideView> group : alike(views, AcrossRuns::sparkAndSettings, SideView::machine)) {
      if (group.size() > PooledRuns.MOST_APART) {
        continue;
      }
      List<String> machines = group.stream().map(SideView::machine).distinct().toList();
      UnaryOperator<String> letter =
          machine -> "Machine " + (char) ('A' + machines.indexOf(machine));
      List<String> labels = group.stream().map(SideView::machine).map(letter).toList();
      String key =
          machines.stream().map(each -> ". " + letter.apply(each) + ": " + each).collect(joining());
      figure("machines", group, labels, "Spark " + group.get(0).spark() + key)
          .ifPresent(figures::add);
    }
    return figures;
  }

  private static Object sparkAndSettings(SideView view) {
    Map<String, String> settings = new HashMap<>(view.run().environment().setup(view.spark()));
    settings.keySet().removeIf(key -> !key.startsWith("conf."));
    return List.of(view.spark(), settings);
  }

  private static List<List<SideView>> alike(
      List<SideView> views, Function<SideView, Object> fixed, Function<SideView, String> varying) {
    Function<SideView, Object> key =
        view ->
            List.of(
                fixed.apply(view),
                view.environment().timed(),
                view.storage(),
                view.environment().data(),
                view.run().environment().dataHashes(),
                view.environment().tablesHash());
    return views.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values().stream()
        .filter(group -> group.stream().map(varying).distinct().count() > 1)
        .toList();
  }

  /** Takes a label for each side. */
  private static Optional<Figure> figure(
      String across, List<SideView> group, List<String> labels, String measuredOn) {
    SideView first = group.get(0);
    boolean timed = first.environment().timed() != RunEnvironment.Timed.NONE;
    List<String> caseIds = group.stream().flatMap(view -> view.caseIds().stream()).toList();
    List<Panel> panels = new ArrayList<>();
    for (String caseId : first.cases(caseIds, id -> true)) {
      List<Datum> data = new ArrayList<>();
      for (int i = 0; i < group.size(); i++) {
        datum(group.get(i), caseId, numbered(labels, i), timed).ifPresent(data::add);
      }
      if (data.size() > 1 && data.stream().anyMatch(datum -> datum.amount() > 0)) {
        panels.add(
            timed
                ? new RowChart(caseId, "Time (ms)", Unit.MILLISECONDS, data)
                : new RowChart(caseId, "Data bytes", Unit.BYTES, data));
      }
    }
    if (panels.isEmpty()) {
      return Optional.empty();
    }
    panels.sort(Comparator.comparingDouble(AcrossRuns::spread).reversed());
    Panel widest = panels.get(0);
    Optional<Panel> differing =
        panels.stream()
            .filter(panel -> spread(panel) > 1 && (!timed || clearlyDiffers(first, panel)))
            .findFirst();
    String title =
        differing
            .map(
                panel ->
                    "%s differ across %s by up to %s, in %s"
                        .formatted(
                            timed ? "Times" : "Bytes",
                            across,
                            Text.ratio(spread(panel)),
                            panel.title()))
            .orElse(
                (timed
                        ? "No case shown clearly differs in time across "
                        : "Every case shown reads the same bytes across ")
                    + across);
    String note =
        "Each case has its own scale"
            + (panels.size() > MOST_CASES
                ? "; these " + MOST_CASES + " of " + panels.size() + " differ most. "
                : ". ")
            + (timed
                ? SideView.intervals(widest.data()) + " Only 'compare' tells a change from noise."
                : "Nothing was timed.");
    List<Panel> shown = panels.stream().limit(MOST_CASES).toList();
    return Optional.of(new Figure(across, title, shown, note, first.source(measuredOn)));
  }

  /** By the verdict of a comparison where there is one, and else by intervals that lie apart. */
  private static boolean clearlyDiffers(SideView view, Panel panel) {
    List<Change> changes =
        view.findings().changes().stream()
            .filter(change -> change.caseId().equals(panel.title()))
            .toList();
    List<Estimate.Interval> ranges =
        panel.data().stream().flatMap(datum -> datum.interval().stream()).toList();
    return changes.isEmpty()
        ? ranges.stream()
            .anyMatch(one -> ranges.stream().anyMatch(other -> one.high() < other.low()))
        : changes.stream().anyMatch(Change::changedInTime);
  }

  /** Tells apart the sides that share a label. */
  private static String numbered(List<String> labels, int index) {
    String label = labels.get(index);
    int number = Collections.frequency(labels.subList(0, index + 1), label);
    return Collections.frequency(labels, label) > 1 ? label + " #" + number : label;
  }

  private static Optional<Datum> datum(SideView view, String caseId, String item, boolean timed) {
    return timed
        ? view.millis(caseId).map(time -> Datum.of("Time", item, time))
        : view.scan(caseId)
            .flatMap(scan -> scan.observed(scan.dataBytes()))
            .map(bytes -> Datum.of("Bytes", item, bytes));
  }

  private static double spread(Panel panel) {
    DoubleSummaryStatistics values =
        panel.data().stream().mapToDouble(Datum::amount).summaryStatistics();
    return values.getMax() == values.getMin()
        ? 1
        : values.getMax() / (values.getMin() == 0 ? 1 : values.getMin());
  }
}
