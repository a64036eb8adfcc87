package catalystbench.harness.figures;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Findings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * The figures that stored runs allow.
 *
 * @param leftOut by the name of each other figure, the command that would make it
 */
public record FigureCatalog(List<Figure> figures, Map<String, String> leftOut) {
  private static final List<Recipe> OF_A_RUN = new ArrayList<>();
  private static final List<Recipe> OF_RUNS = new ArrayList<>();

  static {
    OF_A_RUN.add(
        new Recipe("changes", "compare --spark 4.1.4,4.2.0", ChangeFigure::of).takingCases());
    String changed = "compare, with a case that is slower or faster";
    OF_A_RUN.add(new Recipe("profile", changed, views -> ProfileFigures.of(views.get(0)), false));
    for (Recipe.Source source : ServiceLoader.load(Recipe.Source.class)) {
      OF_A_RUN.addAll(source.recipes());
      OF_RUNS.addAll(source.across());
    }
    OF_A_RUN.add(
        new Recipe(
                "work",
                "run, with a case that shuffles, broadcasts or spills much more or less than its control",
                WorkFigure::of)
            .takingCases());
    String report = "report RUN RUN --out DIR, on runs that differ only in ";
    OF_RUNS.add(new Recipe("versions", report + "--spark", AcrossRuns::versions, true));
    OF_RUNS.add(new Recipe("machines", report + "the machine", AcrossRuns::machines, true));
  }

  private static Stream<Recipe> recipes() {
    return Stream.concat(OF_A_RUN.stream(), OF_RUNS.stream());
  }

  /** Those of all figures, whatever the runs. */
  public static List<String> names() {
    return recipes().map(Recipe::name).toList();
  }

  static boolean takesCases(String name) {
    return recipes().anyMatch(recipe -> recipe.name().equals(name) && recipe.takesCases());
  }

  /** What starts the names of the files of a run, by its index among several. */
  public static String prefix(int run) {
    return run == 0 ? "" : "run" + (run + 1) + "-";
  }

  /** Those of one run. Where it has several sides, all but the changes are of the first. */
  public static FigureCatalog of(Findings findings, Style style) {
    return of(OF_A_RUN, List.of(new SideView(findings, findings.run().sides().get(0))), style);
  }

  /** Those that set sides or runs beside each other. */
  public static FigureCatalog across(List<Findings> runs, Style style) {
    List<SideView> views = new ArrayList<>();
    for (Findings each : runs) {
      if (Comparison.of(each.run()).stream().allMatch(FigureCatalog::comparable)) {
        each.run().sides().forEach(spark -> views.add(new SideView(each, spark)));
      }
    }
    return of(OF_RUNS, views, style);
  }

  private static boolean comparable(Comparison comparison) {
    return comparison.kind() != Comparison.Kind.CALIBRATION
        && !comparison.unlike().contains(Comparison.Unlike.DATA);
  }

  private static FigureCatalog of(List<Recipe> recipes, List<SideView> views, Style style) {
    FigureCatalog catalog = new FigureCatalog(new ArrayList<>(), new LinkedHashMap<>());
    for (Recipe recipe : recipes) {
      String name = recipe.name();
      List<Figure> found =
          recipe.figures().apply(views.stream().map(view -> style.viewFor(name, view)).toList());
      if (found.isEmpty()) {
        catalog.leftOut.put(name, "catalyst-bench " + recipe.command());
      }
      for (int i = 0; i < found.size(); i++) {
        Figure styled = style.applied(found.get(i).named(name));
        catalog.figures.add(i == 0 ? styled : styled.named(name + "-" + (i + 1)));
      }
    }
    return catalog;
  }
}
