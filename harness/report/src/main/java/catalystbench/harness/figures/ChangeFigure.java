package catalystbench.harness.figures;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.drawing.RowChart;
import catalystbench.harness.drawing.Unit;
import catalystbench.harness.results.Csv;
import catalystbench.harness.tables.Highlights;
import catalystbench.harness.tables.PairingTables;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.verdicts.Changes;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Each case's slowdown in a comparison, against the noise band. */
final class ChangeFigure {
  private static final List<String> STYLES =
      List.of("same", "inconclusive", "slower", "faster", "regression");

  private ChangeFigure() {}

  static Optional<Figure> of(View view) {
    return Comparison.of(view.run())
        .flatMap(
            comparison -> {
              List<Panel> panels = new ArrayList<>();
              List<Change> timed =
                  view.findings().changes().stream()
                      .filter(change -> change.slowdown().isPresent())
                      .toList();
              List<Comparison.Pairing> pairings = comparison.pairings(view.run());
              for (Comparison.Pairing pairing : pairings) {
                List<Change> own =
                    timed.stream()
                        .filter(change -> change.candidate().equals(pairing.candidate()))
                        .toList();
                if (!own.isEmpty()) {
                  panels.add(
                      new RowChart(
                          pairings.size() == 1
                              ? ""
                              : new PairingTables(view.findings(), pairing).title()
                                  + ": "
                                  + Highlights.tally(own),
                          "Candidate's time ÷ base's (log scale)",
                          Unit.RATIO,
                          own.stream()
                              .map(
                                  change ->
                                      Datum.of(
                                          change.onTime().orElse(ChangeVerdict.REGRESSION).label(),
                                          change.caseId(),
                                          change.slowdown().orElseThrow()))
                              .toList(),
                          STYLES,
                          comparison.noise()));
                }
              }
              return panels.isEmpty()
                  ? Optional.empty()
                  : Optional.of(
                      new Figure(
                          "changes",
                          (pairings.size() == 1
                                  ? new PairingTables(view.findings(), pairings.get(0)).title()
                                  : "Across " + view.run().sides().size() + " sides")
                              + ": "
                              + Highlights.tally(timed),
                          panels,
                          "Right of 1× is slower. The shaded band is the noise band of "
                              + Csv.cell(100 * comparison.noise())
                              + "%. "
                              + (timed.stream()
                                      .anyMatch(
                                          change ->
                                              change
                                                  .slowdown()
                                                  .flatMap(Estimate::interval)
                                                  .isPresent())
                                  ? "Lines are intervals wide enough that the chance of any false alarm is at most 5%."
                                      + (Changes.shared(view.run())
                                          ? " The same is judged by a narrower one, in the table."
                                          : "")
                                  : "Fewer than four pairs of workers give no interval."),
                          view.source(
                              "Spark "
                                  + String.join(", ", view.run().sides())
                                  + " on "
                                  + view.machine())));
            });
  }
}
