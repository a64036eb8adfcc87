package catalystbench.harness.verdicts;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Csv;
import catalystbench.harness.results.Run;
import catalystbench.harness.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * How a run's sides are compared. It is stored with the run, so that verdicts can be computed
 * again.
 *
 * @param lastPair the pair after which the budget ran out, or 0 if it did not
 * @param unlike what differs between two stored runs, besides Spark
 */
public record Comparison(
    Kind kind, double noise, double equivalence, int lastPair, Set<Unlike> unlike) {
  public enum Kind {
    /** Each side against the one before it, with workers that take turns. */
    PAIRED,
    /** Each side against the first. All but the first are one side, with slowdowns injected. */
    CALIBRATION,
    /** Two runs that were made apart. */
    STORED
  }

  /** Each with what it leaves uncompared. */
  public enum Unlike {
    DATA("The runs have different data, so only plans, libraries and defaults are compared."),
    CORES("The runs have different core counts, so overhead and files opened are not compared."),
    MACHINE("The runs are from different machines, so times are not compared.");

    private final String consequence;

    Unlike(String consequence) {
      this.consequence = consequence;
    }

    public String consequence() {
      return consequence;
    }
  }

  /** A candidate side with its base. */
  public record Pairing(String base, String candidate) {}

  public static Optional<Comparison> of(Run run) {
    if (run.fact("comparison").isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new Comparison(
              Kind.valueOf(run.fact("comparison").toUpperCase(Locale.ROOT)),
              Double.parseDouble(run.fact("comparison.noise")),
              Double.parseDouble(run.fact("comparison.equivalence")),
              Integer.parseInt(run.fact("comparison.last_pair")),
              Stream.of(StringUtils.split(run.fact("comparison.unlike").toUpperCase(Locale.ROOT)))
                  .map(Unlike::valueOf)
                  .collect(toSet())));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "In environment.csv, a line whose key starts with 'comparison' is damaged: "
              + e.getMessage()
              + ".",
          e);
    }
  }

  public Map<String, String> facts() {
    return new TreeMap<>(
        Map.of(
            "comparison", kind.name().toLowerCase(Locale.ROOT),
            "comparison.noise", Csv.cell(noise),
            "comparison.equivalence", Csv.cell(equivalence),
            "comparison.last_pair", Integer.toString(lastPair),
            "comparison.unlike",
                unlike.stream()
                    .sorted()
                    .map(each -> each.name().toLowerCase(Locale.ROOT))
                    .collect(joining(" "))));
  }

  public Comparison endedBy(int pair) {
    return new Comparison(kind, noise, equivalence, pair, unlike);
  }

  public List<Pairing> pairings(Run run) {
    List<String> sides = run.sides();
    return IntStream.range(1, sides.size())
        .mapToObj(i -> new Pairing(sides.get(kind == Kind.CALIBRATION ? 0 : i - 1), sides.get(i)))
        .toList();
  }

  List<Change> changes(Run run, Map<CaseKey, ScanResult> scans, Times times) {
    // Each injected slowdown stands for a comparison of its own.
    Rule rule =
        new Rule(
            noise,
            equivalence,
            run.cases().size() * (kind == Kind.CALIBRATION ? 1 : pairings(run).size()));
    List<Change> changes = new ArrayList<>();
    for (Pairing pairing : pairings(run)) {
      for (CaseInfo info : run.cases()) {
        ScanResult base = scans.get(new CaseKey(pairing.base(), info.id()));
        ScanResult candidate = scans.get(new CaseKey(pairing.candidate(), info.id()));
        if (base != null && candidate != null) {
          changes.add(change(base, candidate, rule, times, run.analysis()));
        }
      }
    }
    return changes;
  }

  private Change change(
      ScanResult base, ScanResult candidate, Rule rule, Times times, int analysis) {
    List<Difference> differences =
        Difference.between(base, candidate, analysis).stream().filter(this::comparable).toList();
    List<Double> ratios =
        unlike.isEmpty() ? times.slowdowns(candidate.key(), base.key()) : List.of();
    Optional<Estimate> slowdown =
        ratios.isEmpty()
            ? Optional.empty()
            : Optional.of(
                kind == Kind.STORED
                    ? rule.unpaired(times.medians(base.key()), times.medians(candidate.key()))
                    : rule.paired(ratios, ratios.size() == lastPair));
    return new Change(
        base.key().caseId(),
        base.key().spark(),
        candidate.key().spark(),
        differences,
        slowdown,
        slowdown.flatMap(Estimate::interval),
        ratios.size(),
        differences.stream().anyMatch(Difference::regression)
            ? Optional.of(ChangeVerdict.REGRESSION)
            : slowdown.map(rule::judge));
  }

  private boolean comparable(Difference difference) {
    boolean followsSplits =
        difference.kind() == Difference.Kind.OVERHEAD_BYTES
            || difference.kind() == Difference.Kind.FILES_OPENED
            || difference.kind() == Difference.Kind.REQUESTED_BYTES;
    return unlike.contains(Unlike.DATA)
        ? difference.kind() == Difference.Kind.PLAN
        : !(followsSplits && unlike.contains(Unlike.CORES));
  }
}
