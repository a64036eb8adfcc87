package catalystbench.harness.claims;

import catalystbench.harness.support.Labelled;
import java.util.List;
import java.util.Optional;

/** A claim, judged on one side of a run. */
public record Judgement(String spark, Claim claim, Outcome outcome, Finding verdict) {
  public enum Finding implements Labelled {
    HOLDS,
    FAILS,
    UNCLEAR,
    OTHER_DATA,
    HOLDS_ON_JVM,
    NOT_ON_JVM;

    public boolean onJvm() {
      return this == HOLDS_ON_JVM || this == NOT_ON_JVM;
    }
  }

  static Judgement of(Claim claim, CaseEvidence seen) {
    Outcome outcome = claim.test().apply(seen);
    Finding plain =
        outcome.holds().map(holds -> holds ? Finding.HOLDS : Finding.FAILS).orElse(Finding.UNCLEAR);
    List<String> wanted =
        claim.kind() == Claim.Kind.OWN ? List.of() : List.copyOf(seen.course().files().values());
    List<String> given = seen.run().environment().dataHashes();
    return new Judgement(
        seen.key().spark(),
        claim,
        outcome,
        switch (claim.kind()) {
          case EXACT_ON_FIRST_MONTH ->
              given.indexOf(wanted.get(0)) == 0 ? plain : Finding.OTHER_DATA;
          case EXACT -> given.equals(wanted) ? plain : Finding.OTHER_DATA;
          case RATIO, RULE, OWN -> plain;
          case ANALOGUE ->
              outcome
                  .holds()
                  .map(holds -> holds ? Finding.HOLDS_ON_JVM : Finding.NOT_ON_JVM)
                  .orElse(Finding.UNCLEAR);
        });
  }

  /** The course's figures, or its statement where it gives none. */
  public String courseValue() {
    return outcome.courseValue().isEmpty() ? claim.statement() : outcome.courseValue();
  }

  /** The course's figures, where it gives any. */
  public Optional<String> courseFigures() {
    return Optional.of(outcome.courseValue())
        .filter(value -> !value.isEmpty() && !value.equals(claim.statement()));
  }

  /** Empty for a claim about time in a run without times. */
  public String measured() {
    return outcome.measured();
  }

  /** What is true instead; empty unless the claim is not. */
  public String instead() {
    return verdict == Finding.FAILS || verdict == Finding.NOT_ON_JVM ? outcome.instead() : "";
  }
}
