package catalystbench.harness.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.core.protocol.Fact;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FileRanges;
import catalystbench.harness.predictions.Prediction;
import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.ScriptNotes;
import catalystbench.harness.results.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptVerdictsTest {
  @TempDir private Path temp;

  /** Takes the answer, the bytes read, and then names and values of notes. */
  private static Function<String, Evidence> side(String answer, long bytes, String... noted) {
    Map<String, Fact> notes =
        new HashMap<>(
            Map.of(
                ScriptNotes.SCHEMA,
                new Fact.Rows(List.of("column", "type"), List.of(List.of("a", "int")))));
    for (int i = 0; i < noted.length; i += 2) {
      notes.put(noted[i], new Fact.Words(noted[i + 1]));
    }
    return spark ->
        new Evidence(
                new CaseKey(spark, "q"),
                Prediction.ABSENT,
                List.of(new FileRanges.Piece("f", new ByteRanges.Range(0, bytes))),
                bytes,
                1,
                1,
                1,
                answer,
                answer,
                "",
                "",
                "",
                Map.of(),
                Map.of())
            .answered(1, answer, Witness.NONE, answer, notes);
  }

  private static Function<String, Evidence> error(String errorClass) {
    return side("", 0, ScriptNotes.ERROR, errorClass);
  }

  private static Change change(
      Function<String, Evidence> base,
      Function<String, Evidence> candidate,
      Map<String, String> accepted) {
    Map<String, String> facts =
        new HashMap<>(new Comparison(Comparison.Kind.PAIRED, 0.03, 0.1, 0, Set.of()).facts());
    facts.putAll(Map.of("spark", "a,b", Run.ANALYSIS_KEY, "3"));
    facts.putAll(accepted);
    Findings findings =
        Findings.of(
            new Run(
                facts,
                List.of(new CaseInfo("q", "", "", "", "", "", "")),
                Map.of(),
                List.of(base.apply("a"), candidate.apply("b")),
                List.of(),
                Map.of(),
                List.of(),
                Optional.empty()));
    assertThat(findings.passed()).isTrue();
    return findings.changes().get(0);
  }

  private static String verdict(
      Function<String, Evidence> base, Function<String, Evidence> candidate) {
    Change change = change(base, candidate, Map.of());
    return change.verdictLabel() + (change.fails(false) ? " fails" : "");
  }

  @Test
  void anErrorIsAResult() {
    assertThat(verdict(side("x", 9), error("E"))).isEqualTo("regression fails");
    assertThat(verdict(error("E"), side("x", 9))).isEqualTo("fixed");
    assertThat(verdict(error("E"), error("E"))).isEqualTo("broken fails");
  }

  @Test
  void anUnstableAnswerIsNoRegressionButItsBytesCanBe() {
    assertThat(verdict(side("x", 9), side("y", 9))).isEqualTo("regression fails");
    assertThat(verdict(side("x", 9), side("y", 9, ScriptNotes.AGREES_WITH, "x"))).isEmpty();
    assertThat(verdict(side("x", 9, ScriptNotes.UNSTABLE, "why"), side("y", 9)))
        .isEqualTo("unstable");
    assertThat(verdict(side("x", 9), side("y", 10, ScriptNotes.UNSTABLE, "why")))
        .isEqualTo("regression fails");
  }

  @Test
  void unobservedBytesAreNotCompared() {
    assertThat(
            change(side("x", 0, ScriptNotes.UNOBSERVED, "Native"), side("x", 900_000), Map.of())
                .differences())
        .isEmpty();
  }

  @Test
  void anAcceptedDifferenceFailsOnceItChangesAgain() throws IOException {
    String known = change(side("x", 9), side("y", 10), Map.of()).differencesText();
    Map<String, String> accepted =
        Accepted.read(
            Files.writeString(
                temp.resolve("known.csv"),
                "\uFEFFcase,verdict,differences\r\nq,regression," + known + "\r\n"));
    assertThat(change(side("x", 9), side("y", 10), accepted).verdictLabel()).isEqualTo("accepted");
    assertThat(change(side("x", 9), side("x", 9), accepted).verdictLabel()).isEmpty();
    for (Function<String, Evidence> later : List.of(side("z", 10), side("y", 100), error("E"))) {
      assertThat(change(side("x", 9), later, accepted).verdictLabel()).isEqualTo("regression");
    }
  }
}
