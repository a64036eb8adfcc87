package catalystbench.harness.bisection;

import catalystbench.harness.pipeline.ObserveStage;
import catalystbench.harness.queries.ObservingWorker;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.BrokenRunException;
import catalystbench.harness.support.Interruption;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Tries cases on the releases between the good and the bad one. */
final class ReleaseTrials implements ReleaseSearch.Oracle {
  private final Terminal terminal;
  private final Bisection.Setup setup;
  private final ObserveStage stage;
  private final Side good;
  private final Function<String, Subject> subjects;
  private final Map<String, Side> tried = new HashMap<>();

  ReleaseTrials(
      Terminal terminal,
      Bisection.Setup setup,
      ObserveStage stage,
      Side good,
      Function<String, Subject> subjects) {
    this.terminal = terminal;
    this.setup = setup;
    this.stage = stage;
    this.good = good;
    this.subjects = subjects;
  }

  /** None unless that release was tried, and ran. */
  Optional<Side> side(String release) {
    return Optional.ofNullable(tried.get(release));
  }

  static Deviation inTime(Change change) {
    return change.changedInTime()
        ? Deviation.of(1, "it is " + change.onTime().orElseThrow().label())
        : Deviation.NONE;
  }

  @Override
  public Map<String, Deviation> on(String release, List<String> caseIds) throws IOException {
    terminal.note("Trying Spark " + release + " for " + Text.count(caseIds.size(), "case") + "...");
    Map<String, Deviation> seen = new HashMap<>();
    List<String> timed =
        caseIds.stream().filter(id -> subjects.apply(id).aspect() == Aspect.TIME).toList();
    try {
      Side side = setup.side(release);
      try (ObservingWorker worker = stage.worker(side)) {
        for (String id : caseIds.stream().filter(each -> !timed.contains(each)).toList()) {
          Deviation own = subjects.apply(id).trial(worker, Map.of());
          // Releases rename their errors.
          seen.put(
              id,
              own.isFailure() && subjects.apply(id).change().is(ChangeVerdict.FIXED)
                  ? Deviation.NONE
                  : own);
        }
      }
      if (!timed.isEmpty()) {
        setup.timed(good, side, timed).changes().stream()
            .filter(
                change ->
                    change.onTime().isPresent()
                        && !change.undecided()
                        && timed.contains(change.caseId()))
            .forEach(change -> seen.put(change.caseId(), inTime(change)));
      }
      tried.put(release, side);
    } catch (BadInputException | BrokenRunException e) {
      if (Interruption.begun()) {
        throw e;
      }
      terminal.warn(
          "Skipped "
              + release
              + ": "
              + String.valueOf(e.getMessage()).replaceFirst("(?s) Its log is .*", ""));
    }
    return seen;
  }
}
