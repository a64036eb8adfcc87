package catalystbench.harness.drawing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingDouble;

import catalystbench.harness.support.Text;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;

/**
 * One row for each item, with its values printed beside it. Counts are bars from zero, times are
 * marks on an axis from zero, and ratios are marks on a logarithmic axis with a line at 1.
 *
 * @param styles the series, in the order of the legend
 * @param band the share on either side of 1 that is shaded, or 0
 */
public record RowChart(
    String title, String axis, Unit unit, List<Datum> data, List<String> styles, double band)
    implements Panel {
  private static final double LINE = Theme.TEXT * Theme.LEADING;
  private static final double GAP = 22;
  private static final double MOST_FOR_LABELS = 0.42;
  private static final int LONGEST_LABEL = 80;
  private static final Shape SWATCH = new Rectangle2D.Double(-13, -9, 26, 18);

  public RowChart(String title, String axis, Unit unit, List<Datum> data) {
    this(title, axis, unit, data, Plots.series(data), 0);
  }

  private List<String> items() {
    return data.stream().map(Datum::item).distinct().toList();
  }

  List<String> series() {
    return styles.stream().filter(Plots.series(data)::contains).toList();
  }

  /** Of values: one for each series if a row can have several, and otherwise one for all. */
  int columns() {
    return data.size() > items().size() ? series().size() : 1;
  }

  int column(Datum datum) {
    return columns() == 1 ? 0 : series().indexOf(datum.series());
  }

  boolean bars() {
    return unit != Unit.RATIO && unit != Unit.MILLISECONDS && unit != Unit.SECONDS;
  }

  double most() {
    return data.stream().filter(Datum::finite).mapToDouble(Datum::high).max().orElse(1);
  }

  double scale() {
    return !bars() || most() < 1e3 ? 1 : most() < 1e6 ? 1e3 : 1e6;
  }

  private List<String> axisParts() {
    return scale() == 1
        ? List.of(axis)
        : List.of(axis, scale() == 1e3 ? "(thousands)" : "(millions)");
  }

  private String axisText() {
    return axisParts().stream().map(Theme::say).collect(joining(" "));
  }

  private Shape key(String series) {
    return bars() ? SWATCH : Mark.of(series).shape();
  }

  private String text(Datum datum) {
    return Theme.say(unit.text(datum.value()));
  }

  /** Where the given column of values ends, from the end of the plot. */
  private double valuesWidth(int count) {
    return IntStream.range(0, count)
        .mapToDouble(
            index ->
                GAP
                    + data.stream()
                        .filter(datum -> column(datum) == index)
                        .mapToDouble(datum -> Theme.width(text(datum), Theme.TEXT))
                        .max()
                        .orElse(0))
        .sum();
  }

  private double labelsWidth(double width) {
    return Math.min(
        Math.min(MOST_FOR_LABELS * width, (width - valuesWidth(columns())) * 0.55),
        items().stream()
            .mapToDouble(item -> Theme.width(Theme.label(item, LONGEST_LABEL), Theme.TEXT) + 2)
            .max()
            .orElse(0));
  }

  private List<Double> rowHeights(double width) {
    double labels = labelsWidth(width);
    return items().stream()
        .map(
            item ->
                Math.max(LINE, Theme.height(Theme.label(item, LONGEST_LABEL), Theme.TEXT, labels)))
        .toList();
  }

  private double legendWidth(double width) {
    return width - (columns() == 1 ? 0 : valuesWidth(columns()));
  }

  @Override
  public double leastHeight(double width) {
    return Plots.legendHeight(series(), legendWidth(width))
        + rowHeights(width).stream().mapToDouble(each -> each).sum()
        + Plots.TICKS_HEIGHT
        + Theme.height(axisText(), Theme.TEXT, width);
  }

  @Override
  public double height(double width) {
    return leastHeight(width) + 12.0 * items().size();
  }

  /** The row goes whose values are smallest, or as ratios nearest to 1. */
  @Override
  public Panel shortened() {
    ToDoubleFunction<Datum> weight =
        datum ->
            !datum.finite()
                ? Double.MAX_VALUE
                : unit == Unit.RATIO ? Math.abs(Math.log(datum.amount())) : datum.amount();
    Map<String, Double> weights =
        data.stream().collect(groupingBy(Datum::item, summingDouble(weight)));
    String least = Collections.min(items(), Comparator.comparing(weights::get));
    List<Datum> rest = data.stream().filter(datum -> !datum.item().equals(least)).toList();
    return rest.isEmpty() ? this : new RowChart(title, axis, unit, rest, styles, band);
  }

  @Override
  public List<String> words() {
    return Stream.of(
            Panel.super.words(),
            axisParts(),
            data.stream()
                .filter(datum -> !datum.finite())
                .map(datum -> unit.text(datum.value()))
                .toList())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public String summary() {
    List<Datum> sorted =
        data.stream()
            .filter(datum -> datum.finite() && column(datum) == columns() - 1)
            .sorted(Comparator.comparingDouble(Datum::amount))
            .toList();
    String chart =
        (bars() ? "A bar chart" : "A dot chart") + " of " + Text.count(items().size(), "row");
    if (sorted.size() < 2) {
      return chart;
    }
    String series = StringUtils.uncapitalize(sorted.get(0).series());
    String from = columns() == 1 ? ", from " : ", in which the marks for " + series + " run from ";
    return Stream.of(sorted.get(0), sorted.get(sorted.size() - 1))
        .map(datum -> unit.text(datum.value()) + " (" + datum.item() + ")")
        .collect(joining(" to ", chart + from, ""));
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    double width = area.getWidth();
    double labels = labelsWidth(width);
    double top = area.getY() + Plots.legendHeight(series(), legendWidth(width));
    double padding = (area.getHeight() - leastHeight(width)) / items().size();
    Plots.legend(graphics, series(), this::key, area.getX(), area.getY(), legendWidth(width));
    Map<String, Double> middles = new HashMap<>();
    double y = top;
    List<Double> heights = rowHeights(width);
    for (String item : items()) {
      double own = heights.get(middles.size());
      if (middles.size() % 2 == 0) {
        Theme.fill(graphics, new Color(0xF3F3F3), area.getX(), y, width, own + padding);
      }
      String label = Theme.label(item, LONGEST_LABEL);
      Theme.paragraph(
          graphics, label, Theme.TEXT, Theme.DARK, area.getX(), y + padding / 2, labels);
      middles.put(item, y + (own + padding) / 2 - top);
      y += own + padding;
    }
    double end = area.getMaxX() - valuesWidth(columns());
    for (Datum datum : data) {
      double x = end + valuesWidth(column(datum) + 1) - Theme.width(text(datum), Theme.TEXT);
      double baseline = top + requireNonNull(middles.get(datum.item())) + Theme.TEXT - LINE / 2;
      Theme.write(graphics, text(datum), Theme.TEXT, Theme.DARK, x, baseline);
    }
    for (int index = 0; columns() > 1 && index < columns(); index++) {
      String name = series().get(index);
      Plots.key(graphics, name, key(name), end + valuesWidth(index + 1) - 30, top - LINE - 8);
    }
    XYPlot plot = RowPlot.of(this, middles, y - top);
    plot.setInsets(new RectangleInsets(0, labels + GAP, 0, area.getMaxX() - end));
    Rectangle2D plotted =
        Plots.draw(
            plot,
            graphics,
            new Rectangle2D.Double(area.getX(), top, width, y - top + Plots.TICKS_HEIGHT));
    Theme.centred(graphics, axisText(), plotted.getCenterX(), y + Plots.TICKS_HEIGHT, area);
  }
}
