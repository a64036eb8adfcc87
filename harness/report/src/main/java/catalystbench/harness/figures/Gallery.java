package catalystbench.harness.figures;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Findings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.IntStream;

/**
 * The figures that stored runs allow.
 *
 * @param leftOut by the name of each other figure, the command that would make it
 */
public record Gallery(List<Figure> figures, Map<String, String> leftOut) {
  private static final List<Recipe> RECIPES =
      ServiceLoader.load(Recipe.Source.class).stream()
          .flatMap(source -> source.get().recipes().stream())
          .toList();

  /** Those of one run. Where it has several sides, all but the changes are of the first. */
  public static Gallery of(Findings findings) {
    View view = new View(findings, findings.run().sides().get(0));
    Gallery gallery = new Gallery(new ArrayList<>(), new LinkedHashMap<>());
    gallery.add("changes", "compare --spark 4.1.4,4.2.0", ChangeFigure.of(view).stream().toList());
    gallery.add(
        "profile", "compare, with a case that is slower or faster", ProfileFigures.of(view));
    RECIPES.forEach(
        recipe ->
            gallery.add(
                recipe.name(), recipe.command(), recipe.figure().apply(view).stream().toList()));
    return gallery;
  }

  /** Those that set sides or runs beside each other. */
  public static Gallery across(List<Findings> runs) {
    List<View> views =
        runs.stream()
            .filter(
                each ->
                    Comparison.of(each.run())
                        .filter(
                            comparison ->
                                comparison.kind() == Comparison.Kind.CALIBRATION
                                    || comparison.unlike().contains(Comparison.Unlike.DATA))
                        .isEmpty())
            .flatMap(each -> each.run().sides().stream().map(spark -> new View(each, spark)))
            .toList();
    Gallery gallery = new Gallery(new ArrayList<>(), new LinkedHashMap<>());
    gallery.add(
        "versions",
        "report RUN RUN --out DIR, on runs that differ only in --spark",
        AcrossRuns.versions(views));
    gallery.add(
        "machines",
        "report RUN RUN --out DIR, on runs that differ only in the machine",
        AcrossRuns.machines(views));
    return gallery;
  }

  private void add(String name, String command, List<Figure> found) {
    if (found.isEmpty()) {
      leftOut.put(name, "catalyst-bench " + command);
    }
    IntStream.range(0, found.size())
        .forEach(i -> figures.add(found.get(i).named(i == 0 ? name : name + "-" + (i + 1))));
  }
}
