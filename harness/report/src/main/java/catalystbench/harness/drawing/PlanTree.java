package catalystbench.harness.drawing;

import catalystbench.harness.verdicts.PlanDiff;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One side of a plan diff, with its changed steps marked by a sign and a tint.
 *
 * @param pointing whether its added steps are not new, but pointed at
 * @param longestStep in characters
 */
public record PlanTree(String title, List<PlanDiff.Line> lines, boolean pointing, int longestStep)
    implements Panel {
  public static final int LONGEST_STEP = 170;
  private static final int SHORTEST_STEP = 25;

  /** A run of more than three plain column names. */
  private static final Pattern COLUMNS = Pattern.compile("\\[(\\w+, )(?:\\w+(?:, |(?=]))){3,}+");

  public PlanTree(String title, List<PlanDiff.Line> lines) {
    this(title, lines, false, LONGEST_STEP);
  }

  private static final double PADDING = 6;
  private static final double INDENT = 24;
  private static final double LINE = CodeFont.SIZE * Theme.LEADING;
  private static final Color REMOVED = new Color(0xECECEC);
  private static final Color ADDED = new Color(0xB9D2EC);

  private static String step(PlanDiff.Line line) {
    return PlanDiff.nodes(List.of(line.text())).get(0);
  }

  private String shown(PlanDiff.Line line) {
    return StringUtils.abbreviate(
        COLUMNS
            .matcher(step(line).replaceAll(",(?=\\S)", ", "))
            .replaceAll("[$1… ")
            .replace("… ]", "…]"),
        "…",
        longestStep);
  }

  @Override
  public Panel shortened() {
    return new PlanTree(title, lines, pointing, Math.max(SHORTEST_STEP, longestStep - 5));
  }

  @Override
  public List<String> words() {
    return List.of(title);
  }

  private static long depth(PlanDiff.Line line) {
    return (line.text().length() - step(line).length()) / 3L;
  }

  private static double indent(PlanDiff.Line line) {
    return 40 + INDENT * depth(line);
  }

  private double height(PlanDiff.Line line, double width) {
    return wrapped(line, width).size() * LINE + 2 * PADDING;
  }

  private List<String> wrapped(PlanDiff.Line line, double width) {
    return CodeFont.wrap(shown(line), width - indent(line) - PADDING);
  }

  /** Such as a scan's PushedFilters, which is no step of its own. */
  private static boolean isPart(String step) {
    return step.matches("\\w+: .*");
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
    return "The plan runs "
        + lines.stream()
            .map(PlanTree::step)
            .filter(step -> !isPart(step))
            .map(step -> step.replaceFirst("^(?:\\*\\(\\d+\\) )?(\\w+).*", "$1"))
            .reduce((above, below) -> below + ", " + above)
            .orElse("nothing");
  }

  @Override
  public double height(double width) {
    return lines.stream().mapToDouble(line -> height(line, width) + PADDING).sum();
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    double left = area.getX();
    double width = area.getWidth();
    double y = area.getY() + PADDING;
    Map<Long, Double> bottoms = new HashMap<>();
    List<Rectangle2D> branches = new ArrayList<>();
    for (PlanDiff.Line line : lines) {
      boolean removed = line.kind() == PlanDiff.Kind.REMOVED;
      if (line.kind() != PlanDiff.Kind.KEPT) {
        Theme.fill(graphics, removed ? REMOVED : ADDED, left, y, width, height(line, width));
        String sign = removed ? "−" : pointing ? "»" : "+";
        Theme.write(
            graphics,
            sign,
            Theme.HEADING,
            Theme.DARK,
            left + PADDING,
            y + PADDING + Theme.TEXT + 2);
      }
      List<String> text = wrapped(line, width);
      graphics.setFont(CodeFont.FONT);
      graphics.setColor(Theme.DARK);
      for (int i = 0; i < text.size(); i++) {
        graphics.drawString(
            text.get(i),
            (float) (left + indent(line)),
            (float) (y + PADDING + CodeFont.SIZE + i * LINE));
      }
      double bottom = y + height(line, width);
      if (!isPart(step(line))) {
        double stem = left + indent(line) - INDENT + PADDING;
        double middle = y + PADDING + LINE / 2;
        Double parent = bottoms.get(depth(line) - 1);
        if (parent != null) {
          branches.add(
              new Rectangle2D.Double(stem, parent - PADDING, 2, middle - parent + PADDING + 2));
          branches.add(new Rectangle2D.Double(stem, middle, INDENT - 2 * PADDING, 2));
        }
        bottoms.put(depth(line), bottom);
      }
      y = bottom + PADDING;
    }
    graphics.setColor(Theme.GREY);
    branches.forEach(graphics::fill);
  }
}
