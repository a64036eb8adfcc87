package catalystbench.harness.figures;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.PlanTree;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.PlanDiff;
import java.util.List;
import java.util.Optional;

/** A case's analyzed plan beside its optimized one. */
final class PlanFigure {
  private PlanFigure() {}

  static Optional<Figure> of(View view, String name, String caseId) {
    return view.scan(caseId)
        .map(
            scan -> {
              PlanDiff diff = PlanDiff.optimizing(scan.evidence());
              List<PlanDiff.Line> before = diff.before(scan.evidence().plan("analyzed"));
              List<PlanDiff.Line> after =
                  diff.lines().stream()
                      .filter(line -> line.kind() != PlanDiff.Kind.REMOVED)
                      .toList();
              long removed =
                  before.stream().filter(line -> line.kind() == PlanDiff.Kind.REMOVED).count();
              long added =
                  after.stream().filter(line -> line.kind() == PlanDiff.Kind.ADDED).count();
              return view.figure(
                  name,
                  removed + added == 0
                      ? "The optimizer leaves " + caseId + " as it is"
                      : "The optimizer rewrites "
                          + removed
                          + " of the "
                          + Text.count(before.size(), "step")
                          + " of "
                          + caseId
                          + (after.size() == before.size()
                              ? ""
                              : ", and ends with " + after.size()),
                  List.of(
                      new PlanTree("Analyzed: as written", before),
                      new PlanTree("Optimized: as it will run", after)),
                  "Rows flow from the bottom step to the top. A step marked − is gone, and one marked + is new.");
            });
  }
}
