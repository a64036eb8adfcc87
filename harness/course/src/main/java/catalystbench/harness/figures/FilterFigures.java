package catalystbench.harness.figures;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.FileMap;
import catalystbench.harness.drawing.LineChart;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.ScanResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a filter skips, by layout and by the share of rows that it keeps. */
final class FilterFigures {
  private static final List<Map.Entry<String, String>> LAYOUTS =
      List.of(
          Map.entry("No statistics", "pushdown/no-statistics"),
          Map.entry("Unsorted", "pushdown/statistics"),
          Map.entry("Sorted", "pushdown/sorted"),
          Map.entry("Partitioned", "partition/one-zone"));
  private static final List<Map.Entry<String, String>> MAPS =
      List.of(
          Map.entry("Column pruning", "pruning/report-columns"),
          Map.entry("A pushed filter without statistics", "pushdown/no-statistics"),
          Map.entry("The filter on unsorted rows", "pushdown/statistics"),
          Map.entry("The filter on sorted rows", "pushdown/sorted"));
  private static final String UNFILTERED = "pushdown/selectivity-unfiltered";

  private FilterFigures() {}

  static Optional<Figure> layouts(View view) {
    List<Datum> bytes = new ArrayList<>();
    List<Datum> rows = new ArrayList<>();
    List<Datum> times = new ArrayList<>();
    LAYOUTS.forEach(
        layout ->
            view.scan(layout.getValue())
                .ifPresent(
                    scan -> {
                      bytes.addAll(
                          List.of(
                              Datum.of(
                                  "Predicted",
                                  layout.getKey(),
                                  scan.evidence().prediction().predicted().bytes()),
                              Datum.of("Read", layout.getKey(), scan.dataBytes())));
                      rows.addAll(
                          List.of(
                              Datum.of("Scanned", layout.getKey(), scan.evidence().rowsScanned()),
                              Datum.of("Kept", layout.getKey(), scan.evidence().rowsOut())));
                      view.millis(layout.getValue())
                          .ifPresent(time -> times.add(Datum.of("Time", layout.getKey(), time)));
                    }));
    List<Datum> read =
        bytes.stream()
            .filter(datum -> datum.series().equals("Read"))
            .sorted(Comparator.comparingLong(datum -> datum.value().longValue()))
            .toList();
    if (read.size() < 2) {
      return Optional.empty();
    }
    return Optional.of(
        view.figure(
            "layouts",
            "The same filter reads from "
                + bytes(read.get(0))
                + " to "
                + bytes(read.get(read.size() - 1)),
            Stream.<Panel>of(
                    new RowChart("Bytes", "Data bytes", Unit.BYTES, bytes),
                    new RowChart("Rows", "Rows", Unit.ROWS, rows),
                    new RowChart("Time", "Time (ms)", Unit.MILLISECONDS, times))
                .filter(panel -> !panel.data().isEmpty())
                .toList(),
            "The filter keeps pickup zone "
                + view.fact("data.zone")
                + ". Bytes are predicted from the Parquet metadata alone. The unsorted and sorted copies have statistics. "
                + View.intervals(times)));
  }

  private static String bytes(Datum read) {
    return Text.count(read.value().longValue(), "byte")
        + " ("
        + StringUtils.uncapitalize(read.item())
        + ")";
  }

  static Optional<Figure> fileMap(View view) {
    List<Panel> panels = new ArrayList<>();
    List<String> findings = new ArrayList<>();
    for (Map.Entry<String, String> map : MAPS) {
      view.ratio(map.getValue())
          .ifPresent(
              ratio -> {
                ScanResult control = view.scan(ratio.control()).orElseThrow();
                ScanResult scan = view.scan(map.getValue()).orElseThrow();
                long skipped = Math.max(0, control.dataBytes() - scan.dataBytes());
                control.data().byFile().keySet().stream()
                    .findFirst()
                    .ifPresent(
                        file -> {
                          panels.add(
                              new FileMap(
                                  map.getKey() + ": " + Text.count(scan.dataBytes(), "byte"),
                                  view.run().chunks().getOrDefault(file, List.of()),
                                  scan.data().byFile().getOrDefault(file, ByteRanges.NONE)));
                          findings.add(
                              StringUtils.uncapitalize(map.getKey())
                                  + (findings.isEmpty() ? " skips " : " ")
                                  + (skipped == 0
                                      ? "none"
                                      : Text.percent(skipped, control.dataBytes()))
                                  + (findings.isEmpty() ? " of the bytes" : ""));
                        });
              });
    }
    return panels.isEmpty()
        ? Optional.empty()
        : Optional.of(
            view.figure(
                "file-map",
                StringUtils.capitalize(String.join(", ", findings)),
                panels,
                "A cell is one column of one row group, whatever its size. Dark parts were fetched, light parts were not. A filter is set against the same columns unfiltered. The unsorted and sorted files are copies of just the report columns, with statistics."));
  }

  static Optional<Figure> selectivity(View view) {
    long all = view.scan(UNFILTERED).map(scan -> scan.evidence().rowsOut()).orElse(0L);
    List<Datum> data =
        new ArrayList<>(
            view.caseIds().stream()
                .filter(
                    id ->
                        view.ratio(id)
                            .filter(ratio -> ratio.control().equals(UNFILTERED))
                            .isPresent())
                .flatMap(
                    id ->
                        view
                            .millis(id)
                            .map(
                                time ->
                                    Datum.of("Filtered", id, time)
                                        .at(
                                            100.0
                                                * view.scan(id).orElseThrow().evidence().rowsOut()
                                                / all))
                            .stream())
                .toList());
    if (data.size() < 2 || view.millis(UNFILTERED).isEmpty()) {
      return Optional.empty();
    }
    Datum first = data.get(0);
    Datum last = data.get(data.size() - 1);
    double unfiltered = view.millis(UNFILTERED).orElseThrow().value();
    Stream.of(first, last)
        .forEach(
            end ->
                data.add(Datum.of("No filter", UNFILTERED, unfiltered).at(end.x().orElseThrow())));
    return Optional.of(
        view.figure(
            "selectivity",
            "Keeping "
                + kept(view, first)
                + " takes "
                + Unit.MILLISECONDS.text(first.value())
                + ", and keeping "
                + kept(view, last)
                + " takes "
                + Unit.MILLISECONDS.text(last.value()),
            List.of(
                new LineChart(
                    "",
                    "Share of the rows kept (log scale)",
                    LineChart.Scale.LOGARITHMIC_PERCENT,
                    "Time (ms)",
                    Unit.MILLISECONDS,
                    data,
                    Set.of())),
            "The filter is on a column by which the file is sorted. " + View.intervals(data)));
  }

  private static String kept(View view, Datum point) {
    return Text.count(view.scan(point.item()).orElseThrow().evidence().rowsOut(), "row");
  }
}
