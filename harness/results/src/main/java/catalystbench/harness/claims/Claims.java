package catalystbench.harness.claims;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Csv;
import catalystbench.harness.results.RunEnvironment;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.verdicts.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The claims of every {@link ClaimSource} on the class path. */
public final class Claims {
  public static final List<Claim> ALL =
      ServiceLoader.load(ClaimSource.class).stream()
          .flatMap(source -> source.get().claims().stream())
          .toList();

  private Claims() {}

  /** What a run stores, so that it is never asked for a claim that came later. */
  public static Map<String, String> listing(Stream<Claim> claims) {
    return Map.of(RunEnvironment.CLAIMS, claims.map(Claim::id).collect(joining(" ")));
  }

  /** Those of the run's claims that its cases cover, on each of its sides. */
  public static List<Judgement> judge(Findings findings) {
    if (findings.stored().isPresent()) {
      return findings.stored().get().claims().stream().map(line -> stored(findings, line)).toList();
    }
    Set<String> known = findings.run().environment().claims();
    return judge(
        findings,
        Stream.concat(
                ALL.stream().filter(claim -> known.contains(claim.id())),
                OwnClaims.of(findings.run()).stream())
            .toList());
  }

  private static Judgement stored(Findings findings, Csv.Line line) {
    String spark = line.oneOf("spark", findings.run().sides());
    Predicate<String> audited = id -> audited(findings, new CaseKey(spark, id));
    Claim today = line.oneOf("claim", ALL, Claim::id).given(audited);
    Judgement.Finding verdict = line.oneOf("verdict", Judgement.Finding.values());
    // A claim that needs other cases now was another claim then.
    Claim claim =
        today.cases().stream().allMatch(audited)
            ? today
            : Claim.of(
                today.id(),
                verdict.onJvm() ? Claim.Kind.ANALOGUE : Claim.Kind.RULE,
                line.text("course_value"),
                today.cases().get(0),
                today.test());
    return new Judgement(
        spark,
        claim,
        new Outcome(
            Optional.empty(),
            line.text("measured"),
            line.text("instead"),
            line.text("course_value")),
        verdict);
  }

  /**
   * Today's claims, without those that need a fact or a course value that the run did not store.
   */
  public static Stream<Claim> answerable(Findings findings) {
    return ALL.stream()
        .filter(
            claim -> {
              try {
                judge(findings, List.of(claim));
                return true;
              } catch (BadInputException lacking) {
                return false;
              }
            });
  }

  private static List<Judgement> judge(Findings findings, List<Claim> claims) {
    List<Judgement> judged = new ArrayList<>();
    for (String spark : findings.run().sides()) {
      Predicate<String> audited = id -> audited(findings, new CaseKey(spark, id));
      for (Claim claim : claims.stream().map(each -> each.given(audited)).toList()) {
        if ((claim.kind() == Claim.Kind.OWN || findings.run().course().isPresent())
            && claim.cases().stream().allMatch(audited)) {
          judged.add(
              Judgement.of(
                  claim, new CaseEvidence(findings, new CaseKey(spark, claim.cases().get(0)))));
        }
      }
    }
    return judged;
  }

  private static boolean audited(Findings findings, CaseKey key) {
    return findings.scan(key).isPresent()
        && (findings.run().info(key.caseId()).control().isEmpty()
            || findings.ratio(key).isPresent());
  }
}
