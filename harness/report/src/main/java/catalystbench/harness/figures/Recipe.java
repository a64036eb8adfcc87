package catalystbench.harness.figures;

import catalystbench.harness.drawing.Figure;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * How to make one figure from one side of a run.
 *
 * @param command what makes a run that allows it, without the program's name
 */
record Recipe(String name, String command, Function<View, Optional<Figure>> figure) {
  /** It is listed in its module's {@code META-INF/services}. */
  interface Source {
    List<Recipe> recipes();
  }
}
