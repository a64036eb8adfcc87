package catalystbench.harness.drawing;

import static java.util.stream.Collectors.joining;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/**
 * Values from zero against a count, or against a share on a logarithmic axis.
 *
 * @param unjoined the series that are marks without a line
 */
public record LineChart(
    String title,
    String xAxis,
    Scale scale,
    String yAxis,
    Unit unit,
    List<Datum> data,
    Set<String> unjoined)
    implements Panel {
  public enum Scale {
    COUNT,
    LOGARITHMIC_PERCENT
  }

  private static final double PLOT_HEIGHT = 480;

  /** A line with more points than this, or with only its two ends, gets no marks. */
  private static final int MOST_MARKS = 25;

  private List<Datum> points(String series) {
    return data.stream().filter(datum -> datum.series().equals(series)).toList();
  }

  @Override
  public double height(double width) {
    return PLOT_HEIGHT + Plots.AXIS_HEIGHT + Plots.legendHeight(data, width);
  }

  @Override
  public String summary() {
    return Plots.series(data).stream()
        .map(this::points)
        .map(
            points ->
                points.get(0).series()
                    + " "
                    + unit.text(points.get(0).value())
                    + (points.size() > 1
                        ? " to " + unit.text(points.get(points.size() - 1).value())
                        : ""))
        .collect(joining("; "));
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    XYErrorRenderer renderer = Plots.marks();
    renderer.setDrawSeriesLineAsPath(true);
    XYIntervalSeriesCollection dataset = new XYIntervalSeriesCollection();
    for (String name : Plots.series(data)) {
      int index = dataset.getSeriesCount();
      List<Datum> points = points(name);
      XYIntervalSeries series = new XYIntervalSeries(name);
      points.forEach(
          datum -> {
            double x = datum.x().orElseThrow();
            series.add(x, x, x, datum.value().doubleValue(), datum.low(), datum.high());
          });
      dataset.addSeries(series);
      Plots.style(renderer, index, index);
      renderer.setSeriesStroke(
          index, new BasicStroke(4, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
      renderer.setSeriesLinesVisible(index, !unjoined.contains(name));
      renderer.setSeriesShapesVisible(
          index, unjoined.contains(name) || (points.size() != 2 && points.size() <= MOST_MARKS));
    }
    DoubleSummaryStatistics xs =
        data.stream().mapToDouble(datum -> datum.x().orElseThrow()).summaryStatistics();
    XYPlot plot =
        new XYPlot(
            dataset,
            scale == Scale.COUNT
                ? Axes.counting(xAxis, xs.getMax())
                : Axes.logarithmic(xAxis, xs.getMin(), xs.getMax(), "%"),
            Axes.fromZero(yAxis, data.stream().mapToDouble(Datum::high).max().orElse(1)),
            renderer);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    // The labels of the last ticks need room beyond the axes.
    plot.setInsets(new RectangleInsets(18, 0, 0, 30));
    Plots.draw(plot, dataset.getSeriesCount() > 1, graphics, area);
  }
}
