package catalystbench.course.figures;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.figures.SideView;
import catalystbench.harness.support.Text;
import catalystbench.harness.text.PooledRuns;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Bytes and time saved by each optimization. */
final class Overview {
  static final String SPEEDUP = "Times as fast as without it (log scale)";

  /** The course's times by case, control first. */
  private static final Map<String, List<String>> COURSE_MILLIS =
      Map.of(
          "pruning/report-columns", List.of("pruning.all_ms", "pruning.report_ms"),
          "pushdown/no-statistics", List.of("pushdown.unfiltered_ms", "pushdown.filtered_ms"),
          "partition/one-zone", List.of("partition.all_ms", "partition.one_ms"));

  private static final int MOST_OTHER_ROWS = 24;

  /** A ratio below this is no gain worth a title. */
  static final double GAIN = 1.25;

  private static final double MUCH = 2;

  private Overview() {}

  static Optional<Figure> of(SideView view) {
    List<String> others =
        view.caseIds().stream().filter(view::paired).limit(MOST_OTHER_ROWS).toList();
    boolean lesson = CaseLabels.LESSON.stream().anyMatch(view::paired);
    List<String> cases = view.cases(lesson ? CaseLabels.LESSON : others, view::paired);
    if (cases.isEmpty()) {
      return Optional.empty();
    }
    List<Datum> bytes = new ArrayList<>();
    for (String id :
        cases.stream()
            .filter(each -> view.findings().observed(view.ratio(each).orElseThrow()))
            .toList()) {
      double ratio = view.ratio(id).orElseThrow().byteRatio().orElse(Double.NaN);
      bytes.add(Datum.of("Bytes", CaseLabels.of(view, id), ratio));
    }
    List<Datum> times = speedups(view, "Time", cases);
    List<Datum> data = Stream.concat(bytes.stream(), times.stream()).toList();
    if (data.isEmpty()) {
      return Optional.empty();
    }
    String axis = "Factor by which it cuts bytes and time (log scale)";
    Panel chart = new RowChart("", axis, Unit.RATIO, data);
    String note =
        "At 1× nothing is saved. Right of it a query reads less or is faster than its control, and left of it the opposite. "
            + SideView.intervals(times);
    return Optional.of(view.figure("overview", title(bytes, times), List.of(chart), note));
  }

  /** Of those of the cases that were timed. */
  static List<Datum> speedups(SideView view, String series, List<String> cases) {
    return cases.stream()
        .filter(id -> view.speedup(id).isPresent())
        .map(id -> Datum.of(series, CaseLabels.of(view, id), view.speedup(id).orElseThrow()))
        .toList();
  }

  private static String title(List<Datum> bytes, List<Datum> times) {
    List<String> faster =
        times.stream().filter(datum -> datum.amount() >= MUCH).map(Datum::item).toList();
    List<String> leaner =
        bytes.stream().filter(datum -> !(datum.amount() < MUCH)).map(Datum::item).toList();
    if (times.isEmpty()) {
      return leaner.isEmpty()
          ? "None of these reads much less"
          : greatest(bytes)
              .filter(most -> leaner.contains(most.item()))
              .map(
                  most ->
                      most.item()
                          + " cuts the bytes read by a factor of "
                          + Unit.RATIO.text(most.value()).replace("×", ""))
              .orElse(leaner.get(0) + " reads no file at all");
    } else if (times.stream().allMatch(datum -> datum.amount() < GAIN)) {
      Datum least = Collections.min(times, Comparator.comparingDouble(Datum::amount));
      return least.amount() < 1 / GAIN
          ? "%s takes %s as long as its control"
              .formatted(least.item(), Text.ratio(1 / least.amount()))
          : "None of these makes the query much faster";
    }
    Datum most = greatest(times).orElseThrow();
    return faster.size() > 1 && leaner.size() < bytes.size() && leaner.containsAll(faster)
        ? "Of these %s queries, %s are at least twice as fast, and those also read far fewer bytes"
            .formatted(times.size(), faster.size())
        : most.item() + " makes the query " + Unit.RATIO.text(most.value()) + " as fast";
  }

  private static Optional<Datum> greatest(List<Datum> data) {
    return data.stream()
        .filter(datum -> !Double.isNaN(datum.amount()))
        .max(Comparator.comparingDouble(Datum::amount));
  }

  /** The speedups of the largest group of runs that differ only in their machines. */
  static List<Figure> spread(List<SideView> views) {
    List<SideView> alike =
        views.stream()
            .filter(view -> view.run().sides().size() == 1)
            .collect(groupingBy(view -> PooledRuns.setUp(view.run()), LinkedHashMap::new, toList()))
            .values()
            .stream()
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    if (alike.stream().map(SideView::machine).distinct().count() < 2) {
      return List.of();
    }
    SideView first = alike.get(0);
    List<Datum> data = new ArrayList<>();
    for (String id :
        first.cases(
            CaseLabels.LESSON.stream().anyMatch(first::paired)
                ? CaseLabels.LESSON
                : first.caseIds().stream().limit(MOST_OTHER_ROWS).toList(),
            first::paired)) {
      List<Double> speedups =
          alike.stream().flatMap(view -> view.speedup(id).stream()).map(Estimate::value).toList();
      if (speedups.size() > 1) {
        data.add(
            Datum.of(
                "The runs' median and range",
                CaseLabels.of(first, id),
                new Estimate(
                    Times.median(speedups),
                    Optional.of(
                        new Estimate.Interval(
                            Collections.min(speedups), Collections.max(speedups))))));
        inTheCourse(first, id).ifPresent(data::add);
      }
    }
    return data.stream()
        .filter(datum -> datum.interval().isPresent())
        .max(
            Comparator.comparingDouble(
                datum ->
                    datum.interval().orElseThrow().high() / datum.interval().orElseThrow().low()))
        .map(
            widest ->
                new Figure(
                    "spread",
                    "%s varies most between the runs, from %s to %s"
                        .formatted(
                            widest.item(),
                            Text.ratio(widest.interval().orElseThrow().low()),
                            Text.ratio(widest.interval().orElseThrow().high())),
                    List.of(new RowChart("", SPEEDUP, Unit.RATIO, data)),
                    "Each line runs from the least speedup to the greatest, and is no confidence interval. The course's values are from its own files, machine and timing rule.",
                    "Data: %s. Spark %s, in the %s of %s runs that differ only in their machines."
                        .formatted(first.data(), first.spark(), alike.size(), views.size())))
        .stream()
        .toList();
  }

  private static Optional<Datum> inTheCourse(SideView view, String id) {
    return Optional.ofNullable(COURSE_MILLIS.get(id))
        .flatMap(
            names ->
                view.run()
                    .course()
                    .map(
                        course ->
                            Datum.of(
                                "The course",
                                CaseLabels.of(view, id),
                                (double) course.whole(names.get(0)) / course.whole(names.get(1)))));
  }

  static Optional<Figure> besideTheCourse(SideView view) {
    List<String> cases =
        CaseLabels.LESSON.stream()
            .filter(id -> COURSE_MILLIS.containsKey(id) && view.speedup(id).isPresent())
            .toList();
    if (cases.isEmpty() || view.run().course().isEmpty()) {
      return Optional.empty();
    }

    List<Datum> ours = speedups(view, "This run", cases);
    List<Datum> data = new ArrayList<>(ours);
    boolean agree = true;
    for (String id : cases) {
      Datum theirs = inTheCourse(view, id).orElseThrow();
      data.add(theirs);
      agree &= (view.speedup(id).orElseThrow().value() >= MUCH) == (theirs.amount() >= MUCH);
    }
    return Optional.of(
        view.figure(
            "course",
            agree
                ? "What is much faster in the course is much faster here too"
                : "This run and the course disagree on what is much faster",
            List.of(new RowChart("", SPEEDUP, Unit.RATIO, data)),
            "The course's values are from its own files, machine and timing rule. "
                + SideView.intervals(ours)));
  }
}
