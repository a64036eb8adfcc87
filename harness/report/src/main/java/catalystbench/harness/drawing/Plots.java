package catalystbench.harness.drawing;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.util.ShapeUtils;

/** The look that all charts share. Series differ in shape as well as in colour. */
final class Plots {
  /** The height of a horizontal axis with its label. */
  static final double AXIS_HEIGHT = 100;

  private static final List<Shape> SHAPES =
      List.of(
          new Ellipse2D.Double(-10, -10, 20, 20),
          ShapeUtils.createDiamond(13),
          ShapeUtils.createUpTriangle(11),
          new Rectangle2D.Double(-9, -9, 18, 18),
          ShapeUtils.createDownTriangle(11));

  private Plots() {}

  /** In the order in which they first appear. */
  static List<String> series(List<Datum> data) {
    return data.stream().map(Datum::series).distinct().toList();
  }

  /** Marks with their intervals. */
  static XYErrorRenderer marks() {
    XYErrorRenderer renderer = new XYErrorRenderer();
    renderer.setCapLength(0);
    renderer.setErrorStroke(new BasicStroke(4, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
    renderer.setDrawOutlines(false);
    renderer.setLegendLine(new Line2D.Double(-26, 0, 26, 0));
    return renderer;
  }

  static void style(XYItemRenderer renderer, int series, int style) {
    renderer.setSeriesPaint(series, Ink.PALETTE.get(style % Ink.PALETTE.size()));
    renderer.setSeriesShape(series, SHAPES.get(style % SHAPES.size()));
  }

  static double legendHeight(List<Datum> data, double width) {
    List<String> names = series(data);
    return names.size() < 2
        ? 0
        : 44
            * Math.ceil(
                names.stream().mapToDouble(name -> Ink.width(name, Ink.TEXT) + 100).sum() / width);
  }

  static void draw(XYPlot plot, boolean legend, Graphics2D graphics, Rectangle2D area) {
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setDomainGridlinePaint(Ink.RULE);
    plot.setRangeGridlinePaint(Ink.RULE);
    plot.setDomainGridlineStroke(new BasicStroke(1.5f));
    plot.setRangeGridlineStroke(new BasicStroke(1.5f));
    JFreeChart chart = new JFreeChart(null, Ink.font(Ink.TEXT), plot, legend);
    chart.setBackgroundPaint(null);
    if (legend) {
      chart.getLegend().setItemFont(Ink.font(Ink.TEXT));
      chart.getLegend().setItemPaint(Ink.DARK);
      chart.getLegend().setItemLabelPadding(new RectangleInsets(4, 8, 4, 24));
    }
    chart.draw(graphics, area);
  }
}
