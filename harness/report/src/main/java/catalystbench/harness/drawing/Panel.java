package catalystbench.harness.drawing;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** One chart of a figure. Lengths are in the units of {@link Ink}. */
public interface Panel {
  String title();

  Unit unit();

  List<Datum> data();

  double height(double width);

  void draw(Graphics2D graphics, Rectangle2D area);

  /** Its main values in words. */
  String summary();
}
