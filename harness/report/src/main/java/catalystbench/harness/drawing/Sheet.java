package catalystbench.harness.drawing;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A figure laid out: its title, its panels side by side where they fit, then its note and source.
 */
record Sheet(Figure figure, double width, double height, double millimetres) {
  private static final double MARGIN = 20;
  private static final double GAP = 36;
  private static final double LEAST_PANEL_WIDTH = 780;

  static Sheet of(Figure figure, Size size) {
    Sheet sheet = new Sheet(figure, size.units(), 0, size.millimetres());
    while (size == Size.SLIDE && sheet.needed() > sheet.width * 9 / 16) {
      sheet = new Sheet(figure, sheet.width + 80, 0, size.millimetres());
    }
    return new Sheet(
        figure,
        sheet.width,
        size == Size.SLIDE ? sheet.width * 9 / 16 : Math.ceil(sheet.needed()),
        size.millimetres());
  }

  private double inner() {
    return width - 2 * MARGIN;
  }

  private int across() {
    // Rows named by case ids need twice the room.
    boolean longLabels =
        figure.panels().stream()
            .anyMatch(
                panel ->
                    panel instanceof RowChart
                        && panel.data().stream().anyMatch(datum -> datum.item().length() > 22));
    return (int)
        Math.max(
            1,
            Math.min(figure.panels().size(), inner() / LEAST_PANEL_WIDTH / (longLabels ? 2 : 1)));
  }

  private double panelWidth() {
    return (inner() - (across() - 1) * GAP) / across();
  }

  private List<List<Panel>> rows() {
    List<Panel> panels = figure.panels();
    return IntStream.iterate(0, first -> first < panels.size(), first -> first + across())
        .mapToObj(first -> panels.subList(first, Math.min(panels.size(), first + across())))
        .toList();
  }

  private double titlesHeight(List<Panel> row) {
    return row.stream()
        .mapToDouble(panel -> Ink.height(panel.title(), Ink.TEXT, panelWidth()))
        .max()
        .orElse(0);
  }

  private double chartsHeight(List<Panel> row) {
    return row.stream().mapToDouble(panel -> panel.height(panelWidth())).max().orElse(0);
  }

  private double footHeight() {
    return Ink.height(figure.note(), Ink.SMALL, inner())
        + Ink.height(figure.source(), Ink.SMALL, inner());
  }

  private double needed() {
    return 2 * MARGIN
        + Ink.height(figure.title(), Ink.HEADING, inner())
        + GAP / 2
        + rows().stream().mapToDouble(row -> titlesHeight(row) + chartsHeight(row) + GAP / 2).sum()
        + footHeight();
  }

  void draw(Graphics2D graphics) {
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    Ink.fill(graphics, Color.WHITE, 0, 0, width, height);
    double spare = (height - needed()) / rows().size();
    double y =
        MARGIN
            + Ink.paragraph(
                graphics, figure.title(), Ink.HEADING, Color.BLACK, MARGIN, MARGIN, inner())
            + GAP / 2;
    for (List<Panel> row : rows()) {
      for (int i = 0; i < row.size(); i++) {
        double x = MARGIN + i * (panelWidth() + GAP);
        Ink.paragraph(
            graphics, row.get(i).title(), Ink.TEXT, Ink.PALETTE.get(0), x, y, panelWidth());
        row.get(i)
            .draw(
                graphics,
                new Rectangle2D.Double(
                    x, y + titlesHeight(row), panelWidth(), chartsHeight(row) + spare));
      }
      y += titlesHeight(row) + chartsHeight(row) + spare + GAP / 2;
    }
    y += Ink.paragraph(graphics, figure.note(), Ink.SMALL, Ink.GREY, MARGIN, y, inner());
    Ink.paragraph(graphics, figure.source(), Ink.SMALL, Ink.GREY, MARGIN, y, inner());
  }
}
