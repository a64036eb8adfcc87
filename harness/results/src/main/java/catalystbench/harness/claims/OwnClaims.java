package catalystbench.harness.claims;

import catalystbench.harness.formulas.Calculation;
import catalystbench.harness.formulas.CaseNumbers;
import catalystbench.harness.formulas.Quantity;
import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.Run;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The claims that a lesson's author wrote as conditions. A run stores each among its facts. */
public final class OwnClaims {
  /** What starts the key of each. */
  public static final String FACT = "claim.";

  private OwnClaims() {}

  public static List<Claim> of(Run run) {
    List<String> ids = run.cases().stream().map(CaseInfo::id).toList();
    List<Claim> claims = new ArrayList<>();
    run.environment()
        .under(FACT)
        .forEach(
            (id, condition) -> {
              List<Optional<String>> cases =
                  Calculation.names(condition).stream()
                      .map(name -> caseOf(name, ids))
                      .distinct()
                      .toList();
              // A run of some of a lesson's jobs does not judge the claims about the others.
              if (!cases.isEmpty() && cases.stream().allMatch(Optional::isPresent)) {
                claims.add(
                    new Claim(
                        id,
                        Claim.Kind.OWN,
                        condition,
                        cases.stream().map(Optional::orElseThrow).toList(),
                        List.of(),
                        seen -> judge(condition, seen, ids),
                        "",
                        Optional.empty()));
              }
            });
    return claims;
  }

  private static Optional<String> caseOf(String name, Collection<String> ids) {
    return ids.stream()
        .filter(id -> name.startsWith(id + "."))
        .max(Comparator.comparingInt(String::length));
  }

  private static Outcome judge(String condition, CaseEvidence seen, List<String> ids) {
    try {
      Calculation.Verdict verdict =
          Calculation.condition(
              condition,
              name -> {
                String id = caseOf(name, ids).orElseThrow();
                Optional<CaseNumbers.Named> number =
                    CaseNumbers.of(
                            seen.findings(),
                            seen.findings().scan(seen.key().withCase(id)).orElseThrow())
                        .stream()
                        .filter(each -> name.equals(id + "." + each.part()))
                        .findFirst();
                return number
                    .flatMap(CaseNumbers.Named::quantity)
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                name
                                    + " is not measured"
                                    + number.map(each -> ": " + each.whyNot()).orElse("")));
              });
      return new Outcome(
          verdict.holds(),
          verdict.measured(),
          "With the run's values that reads " + verdict.measured() + ", which is false.",
          "");
    } catch (BadInputException e) {
      return new Outcome(Optional.empty(), StringUtils.stripEnd(e.getMessage(), "."), "", "");
    }
  }

  /** Throws a clause if no run of these cases could judge the condition. */
  public static void check(String condition, Set<String> ids) {
    List<String> parts = CaseNumbers.parts();
    List<String> names =
        ids.stream().flatMap(id -> parts.stream().map(part -> id + "." + part)).toList();
    if (Calculation.names(condition).isEmpty()) {
      throw new BadInputException("it names nothing that is measured.");
    }
    Calculation.condition(
        condition,
        name -> {
          if (!names.contains(name)
              && !(caseOf(name, ids).isPresent()
                  && name.matches(".*\\.column\\..*\\.(bytes|share)"))) {
            throw new BadInputException(
                name + " is no number of a job." + Text.suggestion(name, names));
          }
          // Two names must not cancel to a divisor of nothing.
          return new Quantity(Math.PI + names.indexOf(name), Quantity.Measure.NUMBER);
        });
  }
}
