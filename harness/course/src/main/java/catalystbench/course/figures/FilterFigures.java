package catalystbench.course.figures;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.FileMap;
import catalystbench.harness.drawing.LineChart;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.figures.PlanFigure;
import catalystbench.harness.figures.SideView;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.Chunk;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.ScanResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What a filter skips, by layout and by the share of rows that it keeps. */
final class FilterFigures {
  private static final List<String> LAYOUTS =
      List.of(
          "pushdown/no-statistics", "pushdown/statistics", "pushdown/sorted", "partition/one-zone");
  private static final List<String> LAYOUT_NAMES =
      List.of(
          "No statistics",
          "Statistics, unsorted",
          "Statistics, sorted by zone",
          "Partitioned by zone");
  private static final List<String> MAPS = List.of("pruning/report-columns", "pushdown/sorted");

  /** A filter that reads more of its file than this has hardly skipped. */
  private static final double NEARLY_ALL = 90;

  private static final String UNFILTERED = "pushdown/selectivity-unfiltered";

  private FilterFigures() {}

  /** The layouts differ in codec and size, so each is set against itself unfiltered. */
  static Optional<Figure> layouts(SideView view) {
    List<String> cases =
        view.cases(LAYOUTS, id -> view.paired(id) && view.control(id).dataBytes() > 0);
    if (cases.size() < (view.chosen().isEmpty() ? 2 : 1)) {
      return Optional.empty();
    }
    List<String> skipping = cases.stream().filter(id -> share(view, id) < NEARLY_ALL).toList();
    String title =
        skipping.isEmpty()
            ? "None of these filters skips much"
            : "The filter skips more than a tenth of the bytes in %s of %s"
                .formatted(skipping.size(), Text.count(cases.size(), "case"));
    if (cases.equals(LAYOUTS) && skipping.equals(LAYOUTS.subList(2, 4))) {
      title =
          "Of these four layouts, the zone filter skips data in the sorted and the partitioned one";
    }
    List<Datum> data =
        cases.stream().map(id -> Datum.of("Bytes", label(view, id), share(view, id))).toList();
    Panel chart =
        new RowChart("", "Share of the layout's bytes that is read (%)", Unit.PERCENT, data);
    String note =
        LAYOUTS.containsAll(cases)
            ? "The filter keeps pickup zone %s. Each layout is set against itself, read without the filter."
                .formatted(view.environment().zone())
            : "Each case is set against its control.";
    return Optional.of(view.figure("layouts", title, List.of(chart), note));
  }

  private static String label(SideView view, String id) {
    return LAYOUTS.contains(id)
        ? view.label(id, LAYOUT_NAMES.get(LAYOUTS.indexOf(id)))
        : CaseLabels.of(view, id);
  }

  /** Of its control's bytes, in percent. */
  private static double share(SideView view, String caseId) {
    long own = view.scan(caseId).orElseThrow().dataBytes();
    return 100.0 * own / Math.max(1, view.control(caseId).dataBytes());
  }

  static Optional<Figure> fileMap(SideView view) {
    List<String> cases =
        view.cases(MAPS, id -> view.paired(id) && view.control(id).data().byFile().size() == 1);
    List<Panel> panels = new ArrayList<>();
    for (String id : cases) {
      String file = view.control(id).data().byFile().firstKey();
      List<Chunk> chunks = view.run().chunks().getOrDefault(file, List.of());
      Map<String, ByteRanges> read = view.scan(id).orElseThrow().data().byFile();
      panels.add(
          new FileMap(CaseLabels.of(view, id), chunks, read.getOrDefault(file, ByteRanges.NONE)));
    }
    String title =
        cases.equals(MAPS) && cases.stream().allMatch(id -> share(view, id) < NEARLY_ALL)
            ? "Pruning skips columns, and a filter on sorted rows skips row groups"
            : "Spark fetches only the dark parts of the file";
    String note =
        "Dark parts were fetched, and light parts were not. A cell is one column of one row group, whatever its size. Stripes are single pages within a cell: its dictionary at the top, and below that the pages whose rows may pass the filter.";
    return panels.isEmpty()
        ? Optional.empty()
        : Optional.of(view.figure("file-map", title, panels, note));
  }

  static Optional<Figure> plan(SideView view) {
    return view.oneCase("pushdown/no-statistics", view::paired)
        .flatMap(view::scan)
        .map(scan -> PlanFigure.scanning(view, scan, "PushedFilters", planTitle(view, scan)));
  }

  private static String planTitle(SideView view, ScanResult scan) {
    double share = share(view, scan.key().caseId());
    if (!new CaseEvidence(view.findings(), scan.key()).pushesComparison()) {
      return "No comparison is pushed to this scan";
    }
    return share == 100
        ? "The filter is pushed to the scan, which still reads every row"
        : "The filter is pushed to the scan, which then reads %s of the bytes"
            .formatted(Unit.PERCENT.text(share));
  }

  static Optional<Figure> selectivity(SideView view) {
    ToLongFunction<String> rows = id -> view.scan(id).orElseThrow().evidence().result().rows();
    List<Datum> data = new ArrayList<>();
    for (String id : view.caseIds()) {
      if (view.paired(id) && view.control(id).key().caseId().equals(UNFILTERED)) {
        double kept = 100.0 * rows.applyAsLong(id) / rows.applyAsLong(UNFILTERED);
        view.point("Filtered", id, kept).ifPresent(data::add);
      }
    }
    if (data.size() < 2 || view.millis(UNFILTERED).isEmpty()) {
      return Optional.empty();
    }
    Datum first = data.get(0);
    Datum last = data.get(data.size() - 1);
    Datum unfiltered = Datum.of("No filter", UNFILTERED, view.millis(UNFILTERED).get().value());
    Stream.of(first, last).forEach(end -> data.add(unfiltered.at(end.x().orElseThrow())));
    String title =
        first.amount() * Overview.GAIN < last.amount()
            ? "Keeping fewer rows saves time, down to a floor of about "
                + Unit.MILLISECONDS.text(first.value())
            : "Keeping fewer rows saves little time";
    String axis = "Share of the rows kept (log scale)";
    Panel chart = LineChart.ofTimes(axis, LineChart.Scale.LOGARITHMIC_PERCENT, data);
    String note = "The filter is on a column by which the file is sorted. ";
    return Optional.of(
        view.figure("selectivity", title, List.of(chart), note + SideView.intervals(data)));
  }
}
