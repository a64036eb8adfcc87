package catalystbench.harness.figures;

import java.util.List;

/** The course's figures, in the order of the page. */
public final class CourseFigures implements Recipe.Source {
  public CourseFigures() {}

  @Override
  public List<Recipe> recipes() {
    return List.of(
        new Recipe("overview", "run", Overview::of),
        new Recipe("columns", "run pruning/report-columns", PruningFigures::columns),
        new Recipe("column-sweep", "run 'pruning/columns-*'", PruningFigures::sweep),
        new Recipe("layouts", "run", FilterFigures::layouts),
        new Recipe("file-map", "run", FilterFigures::fileMap),
        new Recipe("selectivity", "run 'pushdown/selectivity-*'", FilterFigures::selectivity),
        new Recipe("break-even", "run course", TimeFigures::breakEven),
        plan("plan-pushdown", "pushdown/no-statistics"),
        plan("plan-fold", "rewrites/fold"),
        plan("plan-combine", "rewrites/combine"),
        plan("plan-filter-first", "rewrites/filter-first"),
        new Recipe("warm-up", "run --also-rule course", TimeFigures::warmUp));
  }

  private static Recipe plan(String name, String caseId) {
    return new Recipe(
        name, "run " + caseId + " --no-timing", view -> PlanFigure.of(view, name, caseId));
  }
}
