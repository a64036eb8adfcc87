package catalystbench.harness.drawing;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.verdicts.PlanDiff;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** One side of a plan diff, with its changed steps marked by a sign and a tint. */
public record PlanTree(String title, List<PlanDiff.Line> lines) implements Panel {
  private static final int LONGEST_STEP = 170;
  private static final double PADDING = 8;
  private static final Color REMOVED = new Color(0xF3DADF);
  private static final Color ADDED = new Color(0xD3E2F2);

  private static String step(PlanDiff.Line line) {
    return PlanDiff.nodes(List.of(line.text())).get(0);
  }

  private static String shown(PlanDiff.Line line) {
    return StringUtils.abbreviate(step(line).replaceAll(",(?=\\S)", ", "), "…", LONGEST_STEP);
  }

  private static long depth(PlanDiff.Line line) {
    return (line.text().length() - step(line).length()) / 3L;
  }

  private static double indent(PlanDiff.Line line) {
    return 44 + 24.0 * depth(line);
  }

  private static double height(PlanDiff.Line line, double width) {
    return Ink.height(shown(line), Ink.TEXT, width - indent(line) - PADDING) + 2 * PADDING;
  }

  @Override
  public Unit unit() {
    return Unit.STEPS;
  }

  /** A step's value is its depth in the tree. */
  @Override
  public List<Datum> data() {
    return lines.stream()
        .map(line -> Datum.of(line.kind().name().toLowerCase(Locale.ROOT), step(line), depth(line)))
        .toList();
  }

  @Override
  public String summary() {
    return lines.stream()
        .map(line -> StringUtils.substringBefore(step(line), " "))
        .collect(joining(" over "));
  }

  @Override
  public double height(double width) {
    return lines.stream().mapToDouble(line -> height(line, width) + PADDING).sum();
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    double y = area.getY() + PADDING;
    for (PlanDiff.Line line : lines) {
      boolean removed = line.kind() == PlanDiff.Kind.REMOVED;
      if (line.kind() != PlanDiff.Kind.KEPT) {
        Ink.fill(
            graphics,
            removed ? REMOVED : ADDED,
            area.getX(),
            y,
            area.getWidth(),
            height(line, area.getWidth()));
        Ink.write(
            graphics,
            removed ? "−" : "+",
            Ink.HEADING,
            Ink.DARK,
            area.getX() + PADDING,
            y + PADDING + Ink.TEXT + 3);
      }
      Ink.paragraph(
          graphics,
          shown(line),
          Ink.TEXT,
          Ink.DARK,
          area.getX() + indent(line),
          y + PADDING,
          area.getWidth() - indent(line) - PADDING);
      y += height(line, area.getWidth()) + PADDING;
    }
  }
}
