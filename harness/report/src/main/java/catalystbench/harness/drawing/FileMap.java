package catalystbench.harness.drawing;

import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.Chunk;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Stream;

/** One file as a grid of row groups by columns, with the fetched part of each chunk shaded. */
public record FileMap(String title, List<Chunk> chunks, ByteRanges fetched) implements Panel {
  private static final double GRID_HEIGHT = 260;
  private static final double GUTTER = 90;
  private static final double GAP = 3;

  private List<String> columns() {
    return chunks.stream().map(Chunk::column).distinct().toList();
  }

  private long fetched(Chunk chunk) {
    return new ByteRanges(fetched.within(chunk.start(), chunk.end())).bytes();
  }

  @Override
  public Unit unit() {
    return Unit.BYTES;
  }

  @Override
  public List<Datum> data() {
    return chunks.stream()
        .flatMap(
            chunk ->
                Stream.of(
                        Datum.of("Stored", chunk.column(), chunk.end() - chunk.start()),
                        Datum.of("Fetched", chunk.column(), fetched(chunk)))
                    .map(datum -> datum.at(chunk.rowGroup())))
        .toList();
  }

  @Override
  public String summary() {
    return chunks.stream().filter(chunk -> fetched(chunk) > 0).count()
        + " of "
        + chunks.size()
        + " chunks are fetched from";
  }

  private double cellWidth(double width) {
    return (width - GUTTER) / columns().size();
  }

  private double labelSize(double width) {
    return Math.min(Ink.SMALL, cellWidth(width) * 0.85);
  }

  private double longestLabel(double width) {
    return columns().stream()
        .mapToDouble(column -> Ink.width(Ink.label(column), labelSize(width)))
        .max()
        .orElse(0);
  }

  private boolean upright(double width) {
    return longestLabel(width) < cellWidth(width) - GAP;
  }

  @Override
  public double height(double width) {
    return GRID_HEIGHT + 20 + (upright(width) ? Ink.TEXT : longestLabel(width));
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    List<String> columns = columns();
    int groups = chunks.stream().mapToInt(Chunk::rowGroup).max().orElse(0) + 1;
    double width = cellWidth(area.getWidth());
    double height = GRID_HEIGHT / groups;
    double left = area.getX() + GUTTER;
    double top = area.getY() + 8;
    for (Chunk chunk : chunks) {
      double x = left + columns.indexOf(chunk.column()) * width;
      double y = top + chunk.rowGroup() * height;
      double drawn = height - Math.min(GAP, height / 4);
      double perByte = drawn / Math.max(1, chunk.end() - chunk.start());
      Ink.fill(graphics, Ink.RULE, x, y, width - GAP, drawn);
      fetched
          .within(chunk.start(), chunk.end())
          .forEach(
              range ->
                  Ink.fill(
                      graphics,
                      Ink.PALETTE.get(0),
                      x,
                      y + (range.start() - chunk.start()) * perByte,
                      width - GAP,
                      range.length() * perByte));
    }
    for (int group = 0; group < groups; group += (int) Math.ceil(Ink.SMALL / height)) {
      String number = Integer.toString(group);
      Ink.write(
          graphics,
          number,
          Ink.SMALL,
          Ink.DARK,
          left - 12 - Ink.width(number, Ink.SMALL),
          top + (group + 0.5) * height + 7);
    }
    sideways(
        graphics,
        "Row group",
        Ink.SMALL,
        area.getX() + Ink.SMALL,
        top + (GRID_HEIGHT - Ink.width("Row group", Ink.SMALL)) / 2);
    double size = labelSize(area.getWidth());
    for (int i = 0; i < columns.size(); i++) {
      String label = Ink.label(columns.get(i));
      double middle = left + (i + 0.5) * width;
      if (upright(area.getWidth())) {
        Ink.write(
            graphics,
            label,
            size,
            Ink.DARK,
            middle - Ink.width(label, size) / 2,
            top + GRID_HEIGHT + Ink.TEXT);
      } else {
        sideways(graphics, label, size, middle + size * 0.3, top + GRID_HEIGHT + 8);
      }
    }
  }

  /** Text that reads upwards and ends at this point. */
  private static void sideways(
      Graphics2D graphics, String text, double size, double x, double top) {
    AffineTransform before = graphics.getTransform();
    graphics.translate(x, top + Ink.width(text, size));
    graphics.rotate(-Math.PI / 2);
    Ink.write(graphics, text, size, Ink.DARK, 0, 0);
    graphics.setTransform(before);
  }
}
