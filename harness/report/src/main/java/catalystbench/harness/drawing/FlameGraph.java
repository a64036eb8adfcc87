package catalystbench.harness.drawing;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A differential flame graph, drawn downwards. A frame is as wide as its time on the two sides
 * together, and is tinted by its difference. That is written in it too, since a pale red and a pale
 * blue are one grey in print.
 */
public record FlameGraph(String title, List<Frame> roots) implements Panel {
  /** An operator or a method, with its milliseconds on each side and the frames below it. */
  public record Frame(String name, double base, double candidate, List<Frame> below) {
    double both() {
      return base + candidate;
    }

    double more() {
      return candidate - base;
    }

    Frame cut(int depth) {
      return new Frame(
          name,
          base,
          candidate,
          depth <= 1 ? List.of() : below.stream().map(next -> next.cut(depth - 1)).toList());
    }

    /**
     * Without the frames below it that are too narrow for a label, or that only pass its time on.
     */
    Frame legible(double scale) {
      if (below.size() == 1 && below.get(0).base == base && below.get(0).candidate == candidate) {
        return new Frame(name, base, candidate, below.get(0).below).legible(scale);
      }
      return new Frame(
          name,
          base,
          candidate,
          below.stream()
              .filter(next -> next.both() * scale >= LEAST_WIDTH)
              .map(next -> next.legible(scale))
              .toList());
    }

    int depth() {
      return 1 + below.stream().mapToInt(Frame::depth).max().orElse(0);
    }
  }

  private static final double ROW = 68;
  private static final double LEAST_WIDTH = 140;
  private static final double PADDING = 6;
  private static final Color NEUTRAL = new Color(0xEEEEEE);
  private static final Color MORE = new Color(0xD9788A);
  private static final Color LESS = new Color(0xA9CBEE);

  @Override
  public Unit unit() {
    return Unit.MILLISECONDS;
  }

  @Override
  public List<Datum> data() {
    return roots.stream().flatMap(root -> data("", root)).toList();
  }

  private static Stream<Datum> data(String above, Frame frame) {
    String path = above + frame.name();
    return Stream.concat(
        Stream.of(
            Datum.of("Base", path, frame.base()), Datum.of("Candidate", path, frame.candidate())),
        frame.below().stream().flatMap(next -> data(path + ";", next)));
  }

  @Override
  public String summary() {
    return "A flame graph"
        + roots.stream()
            .max(Comparator.comparingDouble(root -> Math.abs(root.more())))
            .map(
                root ->
                    ", in which %s goes from %s to %s"
                        .formatted(
                            root.name(), unit().text(root.base()), unit().text(root.candidate())))
            .orElse("");
  }

  @Override
  public Panel shortened() {
    int depth = roots.stream().mapToInt(Frame::depth).max().orElse(1);
    return new FlameGraph(title, roots.stream().map(root -> root.cut(depth - 1)).toList());
  }

  @Override
  public List<String> words() {
    return List.of(title);
  }

  @Override
  public double height(double width) {
    return ROW * legible(width).stream().mapToInt(Frame::depth).max().orElse(1) + PADDING;
  }

  private double scale(double width) {
    return width / roots.stream().mapToDouble(Frame::both).sum();
  }

  private List<Frame> legible(double width) {
    return roots.stream().map(root -> root.legible(scale(width))).toList();
  }

  @Override
  public void draw(Graphics2D graphics, Rectangle2D area) {
    draw(
        graphics,
        legible(area.getWidth()),
        area.getX(),
        area.getY() + PADDING,
        scale(area.getWidth()),
        roots.stream().mapToDouble(root -> Math.abs(root.more())).max().orElse(1));
  }

  private static void draw(
      Graphics2D graphics,
      List<Frame> frames,
      double left,
      double top,
      double scale,
      double largest) {
    double x = left;
    for (Frame frame : frames) {
      double width = frame.both() * scale;
      double share = Math.min(1, Math.abs(frame.more()) / Math.max(largest, 1e-9));
      Color colour = tint(frame.more() > 0 ? MORE : LESS, share);
      Theme.fill(graphics, colour, x, top, Math.max(1, width - 3), ROW - 3);
      String name = label(frame.name(), width);
      String change =
          (frame.more() > 0 ? "+" : "−") + Unit.MILLISECONDS.text(Math.abs(frame.more()));
      if (!name.isEmpty()) {
        Theme.write(graphics, name, Theme.SMALL, Theme.DARK, x + PADDING, top + Theme.SMALL + 2);
        Theme.write(
            graphics,
            fits(change, width) ? change : change.substring(0, 1),
            Theme.SMALL,
            Theme.DARK,
            x + PADDING,
            top + ROW - 11);
      }
      draw(graphics, frame.below(), x, top + ROW, scale, largest);
      x += width;
    }
  }

  /** A method's name with its class, or else alone, or else its start. */
  private static String label(String name, double width) {
    String method = StringUtils.substringAfterLast("." + name, ".");
    return Stream.concat(
            Stream.of(name, method),
            IntStream.iterate(method.length() - 1, length -> length > 3, length -> length - 1)
                .mapToObj(length -> method.substring(0, length) + "…"))
        .filter(text -> fits(text, width))
        .findFirst()
        .orElse("");
  }

  private static boolean fits(String text, double width) {
    return Theme.width(text, Theme.SMALL) < width - 2 * PADDING;
  }

  private static Color tint(Color full, double share) {
    IntBinaryOperator mix = (from, to) -> (int) Math.round(from + share * (to - from));
    return new Color(
        mix.applyAsInt(NEUTRAL.getRed(), full.getRed()),
        mix.applyAsInt(NEUTRAL.getGreen(), full.getGreen()),
        mix.applyAsInt(NEUTRAL.getBlue(), full.getBlue()));
  }
}
