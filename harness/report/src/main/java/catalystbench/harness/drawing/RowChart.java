package catalystbench.harness.drawing;

import static java.util.stream.Collectors.joining;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/**
 * One row for each value, which is printed beside it. Counts are bars from zero, times are marks on
 * an axis from zero, and ratios are marks on a logarithmic axis with a line at 1.
 *
 * @param styles the series, in the order in which they take the palette's colours
 * @param band the share on either side of 1 that is shaded, or 0
 */
public record RowChart(
    String title, String axis, Unit unit, List<Datum> data, List<String> styles, double band)
    implements Panel {
  /** Half of a row and of the gap between two items. */
  static final double HALF_ROW = 0.65;

  private static final double ROW_HEIGHT = 35;
  private static final int MOST_IN_WORDS = 10;

  public RowChart(String title, String axis, Unit unit, List<Datum> data) {
    this(title, axis, unit, data, Plots.series(data), 0);
  }

  private List<Double> places() {
    List<Double> places = new ArrayList<>(List.of(0.0));
    for (int i = 1; i < data.size(); i++) {
      places.add(
          places.get(i - 1)
              - (data.get(i).item().equals(data.get(i - 1).item()) ? 1 : 2 * HALF_ROW));
    }
    return places;
  }

  @Override
  public double height(double width) {
    return (2 * HALF_ROW - Collections.min(places())) * ROW_HEIGHT
        + Plots.AXIS_HEIGHT
        + Plots.legendHeight(data, width);
  }

  @Override
  public String summary() {
    boolean several = Plots.series(data).size() > 1;
    return data.stream()
            .limit(MOST_IN_WORDS)
            .map(
                datum ->
                    datum.item()
                        + (several ? " (" + datum.series() + ") " : " ")
                        + unit.text(datum.value()))
            .collect(joining("; "))
        + (data.size() > MOST_IN_WORDS ? "; and more" : "");
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    List<Double> places = places();
    boolean bars = unit == Unit.BYTES || unit == Unit.ROWS;
    double most = data.stream().filter(Datum::finite).mapToDouble(Datum::high).max().orElse(1);
    double least = data.stream().filter(Datum::finite).mapToDouble(Datum::low).min().orElse(1);
    double scale = !bars || most < 1e3 ? 1 : most < 1e6 ? 1e3 : 1e6;
    XYItemRenderer renderer = bars ? bars() : Plots.marks();
    XYIntervalSeriesCollection dataset = new XYIntervalSeriesCollection();
    for (String name : styles.stream().filter(Plots.series(data)::contains).toList()) {
      XYIntervalSeries series = new XYIntervalSeries(name, false, true);
      double thickness = bars ? 0.42 : 0;
      for (int i = 0; i < data.size(); i++) {
        Datum datum = data.get(i);
        if (datum.series().equals(name) && datum.finite()) {
          series.add(
              datum.value().doubleValue() / scale,
              bars ? 0 : datum.low(),
              datum.high() / scale,
              places.get(i),
              places.get(i) - thickness,
              places.get(i) + thickness);
        }
      }
      Plots.style(renderer, dataset.getSeriesCount(), styles.indexOf(name));
      dataset.addSeries(series);
    }
    XYPlot plot =
        new XYPlot(
            dataset,
            unit == Unit.RATIO
                ? Axes.logarithmic(
                    axis, Math.min(least, 1 / (1 + band)), Math.max(most, 1 + band), "×")
                : Axes.fromZero(
                    axis + (scale == 1 ? "" : scale == 1e3 ? " (thousands)" : " (millions)"),
                    most / scale),
            null,
            renderer);
    label(plot, places);
    if (unit == Unit.RATIO) {
      if (band > 0) {
        plot.addDomainMarker(
            new IntervalMarker(
                1 / (1 + band), 1 + band, Ink.PALETTE.get(4), new BasicStroke(0), null, null, 0.4f),
            Layer.BACKGROUND);
      }
      plot.addDomainMarker(new ValueMarker(1, Ink.DARK, new BasicStroke(2.5f)), Layer.BACKGROUND);
    }
    plot.setInsets(new RectangleInsets(10, 0, 0, 0));
    Plots.draw(plot, dataset.getSeriesCount() > 1, graphics, area);
  }

  /** Items on the left and values on the right, with a stripe to lead the eye across. */
  private void label(XYPlot plot, List<Double> places) {
    Map<String, DoubleSummaryStatistics> byItem = new LinkedHashMap<>();
    Map<Double, String> values = new TreeMap<>();
    for (int i = 0; i < data.size(); i++) {
      byItem
          .computeIfAbsent(data.get(i).item(), item -> new DoubleSummaryStatistics())
          .accept(places.get(i));
      values.put(places.get(i), unit.text(data.get(i).value()));
    }
    Map<Double, String> items = new TreeMap<>();
    byItem.forEach(
        (item, rows) -> {
          if (items.size() % 2 == 0) {
            plot.addRangeMarker(
                new IntervalMarker(
                    rows.getMin() - HALF_ROW,
                    rows.getMax() + HALF_ROW,
                    Color.BLACK,
                    new BasicStroke(0),
                    null,
                    null,
                    0.05f),
                Layer.BACKGROUND);
          }
          items.put(rows.getAverage(), Ink.label(item));
        });
    double lowest = Collections.min(places) - HALF_ROW;
    plot.setRangeAxis(0, Axes.rows(items, lowest, TextAnchor.CENTER_RIGHT));
    plot.setRangeAxis(1, Axes.rows(values, lowest, TextAnchor.CENTER_LEFT));
    plot.setRangeGridlinesVisible(false);
  }

  private static XYBarRenderer bars() {
    XYBarRenderer renderer = new XYBarRenderer();
    renderer.setUseYInterval(true);
    renderer.setBarPainter(new StandardXYBarPainter());
    renderer.setShadowVisible(false);
    renderer.setLegendBar(new Rectangle2D.Double(-11, -11, 22, 22));
    return renderer;
  }
}
