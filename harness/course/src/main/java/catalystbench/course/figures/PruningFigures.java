package catalystbench.course.figures;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.LineChart;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.figures.SideView;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.ScanResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What each column costs. */
final class PruningFigures {
  private static final String REPORT = "Report columns";
  private static final String OTHER = "Other columns";

  private PruningFigures() {}

  static Optional<Figure> columns(SideView view) {
    return view.oneCase("pruning/report-columns", view::paired)
        .map(id -> columns(view, view.control(id), view.scan(id).orElseThrow()));
  }

  private static Figure columns(SideView view, ScanResult all, ScanResult report) {
    Map<String, Long> read = report.bytesByColumn(view.run().chunks());
    List<Datum> data = new ArrayList<>();
    for (Map.Entry<String, Long> column : all.bytesByColumn(view.run().chunks()).entrySet()) {
      String series = read.getOrDefault(column.getKey(), 0L) > 0 ? REPORT : OTHER;
      data.add(Datum.of(series, column.getKey(), column.getValue()));
    }
    data.sort(Comparator.comparingDouble(Datum::amount).reversed());
    long needed = data.stream().filter(datum -> datum.series().equals(REPORT)).count();
    return view.figure(
        "columns",
        "The query needs %s of %s columns, which hold %s of the bytes"
            .formatted(needed, data.size(), Text.percent(report.dataBytes(), all.dataBytes())),
        List.of(new RowChart("", "Compressed bytes", Unit.BYTES, data, List.of(REPORT, OTHER), 0)),
        "Bytes are those that Spark fetched, and equal the footer's.");
  }

  static Optional<Figure> sweep(SideView view) {
    List<Datum> data =
        view.caseIds().stream()
            .filter(id -> id.matches("pruning/columns-\\d{1,4}"))
            .flatMap(
                id -> view.point("Time", id, Integer.parseInt(StringUtils.getDigits(id))).stream())
            .toList();
    if (data.size() < 2) {
      return Optional.empty();
    }
    Datum first = data.get(0);
    Datum last = data.get(data.size() - 1);
    double rise = Math.max(0, last.amount() - first.amount());
    String each = Unit.MILLISECONDS.text(rise / (last.x().orElseThrow() - first.x().orElseThrow()));
    return Optional.of(
        view.figure(
            "column-sweep",
            "Each further column adds about " + each + " to a scan",
            List.of(LineChart.ofTimes("Columns read", LineChart.Scale.COUNT, data)),
            "A query of N columns reads the file's first N. " + SideView.intervals(data)));
  }
}
