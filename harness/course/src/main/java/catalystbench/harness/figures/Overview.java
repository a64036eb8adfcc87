package catalystbench.harness.figures;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.verdicts.Ratio;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Bytes and time saved by each optimization, beside the course's figures. */
final class Overview {
  private static final String OURS = "Measured";
  private static final String COURSE = "The course";

  /** The course's values are named control first. */
  private record Row(
      String label, String caseId, List<String> courseBytes, List<String> courseMillis) {
    Row(String label, String caseId) {
      this(label, caseId, List.of(), List.of());
    }
  }

  private static final List<Row> ROWS =
      List.of(
          new Row(
              "Column pruning",
              "pruning/report-columns",
              List.of("pruning.all_bytes", "pruning.report_bytes"),
              List.of("pruning.all_ms", "pruning.report_ms")),
          new Row(
              "Filter, no statistics",
              "pushdown/no-statistics",
              List.of(),
              List.of("pushdown.unfiltered_ms", "pushdown.filtered_ms")),
          new Row("Filter, unsorted", "pushdown/statistics"),
          new Row("Filter, sorted", "pushdown/sorted"),
          new Row(
              "Partition pruning",
              "partition/one-zone",
              List.of("partition.all_bytes", "partition.one_bytes"),
              List.of("partition.all_ms", "partition.one_ms")),
          new Row("SQL over a view", "views/sql"),
          new Row("Caching", "views/cached"),
          new Row("Code generation", "rewrites/codegen"),
          new Row("Built-in, not UDF", "rewrites/built-in"),
          new Row("DataFrame, not RDD", "rewrites/dataframe"));
  private static final int MOST_OTHER_ROWS = 24;

  private Overview() {}

  static Optional<Figure> of(View view) {
    List<Row> known = ROWS.stream().filter(row -> view.ratio(row.caseId()).isPresent()).toList();
    List<Row> rows =
        known.isEmpty()
            ? view.caseIds().stream()
                .filter(id -> view.ratio(id).isPresent())
                .limit(MOST_OTHER_ROWS)
                .map(id -> new Row(id, id))
                .toList()
            : known;
    List<Datum> bytes = new ArrayList<>();
    List<Datum> times = new ArrayList<>();
    for (Row row : rows) {
      Ratio ratio = view.ratio(row.caseId()).orElseThrow();
      bytes.add(Datum.of(OURS, row.label(), ratio.byteRatio().orElse(Double.NaN)));
      course(view, row, row.courseBytes()).ifPresent(bytes::add);
      ratio
          .speedup()
          .ifPresent(
              speedup -> {
                times.add(Datum.of(OURS, row.label(), speedup));
                course(view, row, row.courseMillis()).ifPresent(times::add);
              });
    }
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<Panel> panels =
        Stream.<Panel>of(
                new RowChart("Fewer bytes", "Control ÷ case (log scale)", Unit.RATIO, bytes),
                new RowChart("Less time", "Control ÷ case (log scale)", Unit.RATIO, times))
            .filter(panel -> !panel.data().isEmpty())
            .toList();
    return Optional.of(
        view.figure(
            "overview",
            title(bytes, times),
            panels,
            "Each case is set against its control; at 1× nothing is saved. "
                + View.intervals(times)
                + (Stream.concat(bytes.stream(), times.stream())
                        .anyMatch(datum -> datum.series().equals(COURSE))
                    ? " The course's values are from its own files and machine."
                    : "")));
  }

  private static Optional<Datum> course(View view, Row row, List<String> names) {
    return view.run()
        .course()
        .filter(any -> !names.isEmpty())
        .map(
            course ->
                Datum.of(
                    COURSE,
                    row.label(),
                    (double) course.whole(names.get(0)) / course.whole(names.get(1))));
  }

  private static String title(List<Datum> bytes, List<Datum> times) {
    String saved =
        best(bytes)
            .map(
                most ->
                    most.value().doubleValue() > 1
                        ? "Bytes fall by up to "
                            + Unit.RATIO.text(most.value())
                            + " ("
                            + most.item()
                            + ")"
                        : "")
            .orElse("");
    String fewer =
        !saved.isEmpty()
            ? saved
            : bytes.stream().anyMatch(datum -> Double.isNaN(datum.value().doubleValue()))
                ? "Only a case that reads nothing saves bytes"
                : "No bytes are saved";
    return fewer
        + best(times)
            .map(
                most ->
                    "; the greatest speedup is "
                        + Unit.RATIO.text(most.value())
                        + " ("
                        + most.item()
                        + ")")
            .orElse("");
  }

  private static Optional<Datum> best(List<Datum> data) {
    return data.stream()
        .filter(datum -> datum.series().equals(OURS) && !Double.isNaN(datum.value().doubleValue()))
        .max(Comparator.comparingDouble(datum -> datum.value().doubleValue()));
  }
}
