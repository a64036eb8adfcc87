package catalystbench.harness.pipeline;

import static java.util.stream.Collectors.toSet;

import catalystbench.core.protocol.CaseSpec;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.results.RunWriter;
import catalystbench.harness.support.Progress;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.support.Text;
import catalystbench.harness.timing.Looks;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Findings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Times a comparison's sides in pairs of workers, until its verdicts are in or its time is up. */
final class Pairs implements Looks.Source {
  private final Timing timing;
  private final RunWriter run;
  private final Terminal terminal;
  private final Instant deadline;
  private Duration longest = Duration.ZERO;

  Pairs(Timing timing, RunWriter run, Terminal terminal, Instant deadline) {
    this.timing = timing;
    this.run = run;
    this.terminal = terminal;
    this.deadline = deadline;
  }

  void time(Comparison comparison) throws IOException {
    List<String> caseIds = timing.timed().stream().map(CaseSpec::id).toList();
    List<Change> open =
        changes().stream().filter(change -> caseIds.contains(change.caseId())).toList();
    run.note(comparison.endedBy(Looks.take(this, open, timing.schedule().workers())).facts());
  }

  @Override
  public void addPair(int number, List<Change> undecided) throws IOException {
    Instant started = Instant.now();
    Set<CaseKey> wanted =
        undecided.stream()
            .flatMap(
                change ->
                    Stream.of(change.base(), change.candidate())
                        .map(spark -> new CaseKey(spark, change.caseId())))
            .collect(toSet());
    Progress progress =
        new Progress(
            terminal,
            "Pair "
                + number
                + " ("
                + undecided.size()
                + " undecided, "
                + Text.clock(
                    Duration.between(started, deadline.isAfter(started) ? deadline : started))
                + " of the budget left)");
    timing.timeOnce(number, wanted::contains, share -> progress.reached(share, "pair " + number));
    progress.finish();
    longest = Collections.max(List.of(longest, Duration.between(started, Instant.now())));
  }

  @Override
  public List<Change> changes() throws IOException {
    return Findings.of(RunReader.read(run.folder())).changes();
  }

  @Override
  public boolean roomForAnother() {
    return Instant.now().plus(longest).isBefore(deadline);
  }
}
