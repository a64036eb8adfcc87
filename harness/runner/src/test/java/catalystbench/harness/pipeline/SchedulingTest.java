package catalystbench.harness.pipeline;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import catalystbench.core.protocol.CaseSpec;
import catalystbench.core.protocol.Reply;
import catalystbench.harness.predictions.Prediction;
import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.results.RunWriter;
import catalystbench.harness.results.Sample;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.timing.Schedule;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Disturbances;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.workers.Engine;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From starting workers to verdicts, with fake workers. */
class SchedulingTest {
  private static final Side SPARK =
      new Side("s", "s", Engine.of(List.of()), "", Map.of(), List.of(), List.of());
  private static final Schedule SHORT =
      new Schedule(4, 0, Duration.ZERO, Duration.ZERO, Duration.ZERO, 5, Duration.ZERO);
  private static final List<CaseSpec> CASES =
      List.of(CaseSpec.of("a", ""), CaseSpec.of("b", "").against("a"));

  @TempDir private Path temp;

  private Findings calibrate(String name, long seed, boolean restless, String auditedPlan)
      throws IOException {
    List<Side> sides = List.of(SPARK, SPARK.injecting(List.of(0, 10)));
    Comparison comparison = new Comparison(Comparison.Kind.CALIBRATION, 0.03, 0.05, 0, Set.of());
    RunWriter run =
        new RunWriter(
            temp.resolve(name),
            Map.of("spark", "s,s+0%,s+10%"),
            CASES.stream().map(CaseInfo::of).toList());
    run.note(comparison.facts());
    for (String lane : List.of("s", "s+0%", "s+10%")) {
      for (CaseSpec spec : CASES) {
        run.addAudit(
            new Evidence(
                new CaseKey(lane, spec.id()),
                Prediction.ABSENT,
                List.of(),
                0,
                0,
                0,
                0,
                "x",
                "x",
                "",
                "",
                "",
                Reply.Audit.STAGES.stream().collect(toMap(stage -> stage, stage -> "")),
                Map.of()));
      }
    }
    Recording recording = new Recording(run, false);
    Timing timing =
        new Timing(
            (side, log) -> new FakeWorker(log.hashCode(), restless),
            "",
            CASES,
            sides.stream()
                .collect(toMap(side -> side, side -> Map.of("a", auditedPlan, "b", auditedPlan))),
            SHORT,
            seed,
            recording);
    new Pairs(timing, run, Terminal.silent(), Instant.now()).time(comparison);
    run.note(recording.facts());
    return Findings.of(RunReader.read(run.folder()));
  }

  @Test
  void calibrationCatchesTheInjectedSlowdownAndNoOther() throws IOException {
    Findings findings = calibrate("run", 1, false, FakeWorker.PLAN);
    assertThat(findings.changes())
        .extracting(change -> change.candidate() + " " + change.verdictLabel())
        .containsExactly("s+0% same", "s+0% same", "s+10% slower", "s+10% slower");
    assertThat(
            findings.run().samples().stream()
                .filter(sample -> sample.phase() == Sample.Phase.MEASURE)
                .collect(groupingBy(sample -> sample.key().spark().contains("+"), counting()))
                .values()
                .stream()
                .distinct())
        .as("both JVMs ran as often")
        .hasSize(1);
    assertThat(Disturbances.of(findings.run())).isEmpty();
  }

  @Test
  void theSeedGivesTheOrderOfTheTurns() throws IOException {
    List<List<CaseKey>> orders = new ArrayList<>();
    for (long seed : new long[] {1, 1, 2}) {
      orders.add(
          calibrate("run" + orders.size(), seed, false, FakeWorker.PLAN).run().samples().stream()
              .filter(sample -> sample.round() > 0)
              .map(Sample::key)
              .toList());
    }
    assertThat(orders.get(0)).isEqualTo(orders.get(1)).isNotEqualTo(orders.get(2));
  }

  @Test
  void aWorkerThatNeverGoesIdleEarnsAWarning() throws IOException {
    assertThat(Disturbances.of(calibrate("run", 1, true, FakeWorker.PLAN).run()))
        .singleElement()
        .asString()
        .contains("not seen to go idle");
  }

  @Test
  void aPlanThatWasNotAuditedIsNotTimed() {
    assertThatThrownBy(() -> calibrate("run", 1, false, "another"))
        .hasStackTraceContaining("otherwise than its audit");
  }
}
