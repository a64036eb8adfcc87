package catalystbench.harness.tables;

import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.AuditVerdict;
import catalystbench.harness.verdicts.Cause;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.verdicts.Changes;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Difference;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A comparison in plain words: one line, and then the cases that need a look, worst first. */
public record Headline(Findings findings) {
  private static final int MOST_UNDECIDED = 20;

  /** Such as "No regression: 11 same, 2 faster, 1 undecided". */
  public String line() {
    List<Change> changes = findings.changes();
    long mismatches =
        findings.scans().stream().filter(scan -> scan.outcome() == AuditVerdict.MISMATCH).count();
    long failing =
        changes.stream()
            .filter(
                change ->
                    change.is(ChangeVerdict.REGRESSION)
                        && change.difference(Difference.Kind.ERROR).isPresent())
            .count();
    long untimed = changes.stream().filter(change -> change.outcome().isEmpty()).count();
    List<String> counts = new ArrayList<>();
    if (failing > 0) {
      counts.add(failing + " with a new error");
    }
    for (ChangeVerdict verdict :
        List.of(
            ChangeVerdict.REGRESSION,
            ChangeVerdict.SLOWER,
            ChangeVerdict.BROKEN,
            ChangeVerdict.SAME,
            ChangeVerdict.FASTER,
            ChangeVerdict.FIXED,
            ChangeVerdict.ACCEPTED,
            ChangeVerdict.UNSTABLE,
            ChangeVerdict.INCONCLUSIVE)) {
      long count =
          changes.stream().filter(change -> change.is(verdict)).count()
              - (verdict == ChangeVerdict.REGRESSION ? failing : 0);
      if (count > 0) {
        counts.add(
            count
                + " "
                + (verdict == ChangeVerdict.INCONCLUSIVE
                    ? "undecided"
                    : verdict == ChangeVerdict.REGRESSION
                        ? "with another answer or more bytes"
                        : verdict.label()));
      }
    }
    if (untimed > 0) {
      counts.add(untimed + " not timed");
    }
    long allocating = changes.stream().filter(Change::allocatesMore).count();
    String lead =
        changes.stream().anyMatch(change -> change.fails(false) && !change.is(ChangeVerdict.BROKEN))
            ? "Regression"
            : changes.stream().anyMatch(change -> change.is(ChangeVerdict.BROKEN))
                ? "Not all could be compared"
                : mismatches > 0
                    ? Text.count(mismatches, "audit") + " failed"
                    : changes.isEmpty()
                        ? "Nothing was compared"
                        : changes.stream()
                                .allMatch(change -> change.undecided() || change.onTime().isEmpty())
                            ? "No regression in answers"
                                + (ScriptWords.unobserved(findings).isEmpty() ? " or bytes" : "")
                            : "No regression";
    return (findings.run().complete() ? "" : "Stopped early. ")
        + lead
        + (counts.isEmpty() ? "" : ": " + String.join(", ", counts))
        + (allocating > 0 ? "; more memory allocated in " + allocating : "");
  }

  public boolean good() {
    return findings.passed()
        && findings.changes().stream().noneMatch(change -> change.fails(false));
  }

  /** A sentence or two for each case that changed, and then for each that is undecided. */
  public List<String> cases() {
    Comparator<Change> worstFirst =
        Comparator.comparing((Change change) -> !change.is(ChangeVerdict.REGRESSION))
            .thenComparingDouble(change -> -change.slowdown().map(Estimate::value).orElse(1.0));
    List<String> lines = new ArrayList<>();
    findings.changes().stream()
        .filter(change -> change.is(ChangeVerdict.REGRESSION) || change.changedInTime())
        .sorted(worstFirst)
        .forEach(change -> lines.add(name(change) + changed(change)));
    for (ChangeVerdict verdict :
        List.of(
            ChangeVerdict.BROKEN,
            ChangeVerdict.FIXED,
            ChangeVerdict.UNSTABLE,
            ChangeVerdict.ACCEPTED)) {
      findings.changes().stream()
          .filter(change -> change.is(verdict))
          .forEach(change -> lines.add(name(change) + ScriptWords.verdict(findings, change)));
    }
    findings.changes().stream()
        .filter(change -> change.undecided() && change.bounds().isPresent())
        .sorted(worstFirst)
        .limit(MOST_UNDECIDED)
        .forEach(change -> lines.add(name(change) + undecided(change)));
    return lines;
  }

  private String name(Change change) {
    return change.caseId() + (findings.run().sides().size() > 2 ? " on " + change.candidate() : "");
  }

  private String changed(Change change) {
    if (change.is(ChangeVerdict.REGRESSION)) {
      return ScriptWords.verdict(findings, change);
    }
    Estimate slowdown = change.slowdown().orElseThrow();
    return (" takes "
            + time(slowdown.value())
            + " ("
            + range(slowdown.interval().orElseThrow())
            + "). "
            + Cause.of(findings, change))
        .stripTrailing();
  }

  private String undecided(Change change) {
    Estimate.Interval bounds = change.bounds().orElseThrow();
    return " is undecided: "
        + (bounds.low() > 1 + equivalence() || bounds.high() < 1 / (1 + equivalence())
            ? "probably changed"
            : "within "
                + (long) Math.ceil(100 * (Math.max(bounds.high(), 1 / bounds.low()) - 1))
                + "%")
        + ", and measured at "
        + time(change.slowdown().orElseThrow().value())
        + "."
        + Changes.minutesToSettle(findings, change)
            .map(
                minutes ->
                    " About "
                        + Text.count(minutes, "more minute")
                        + " of --resume would settle it.")
            .orElse("");
  }

  /** Such as "25% less time". */
  public static String time(double slowdown) {
    long percent = Math.round(100 * Math.abs(slowdown - 1));
    return percent == 0 ? "equal time" : percent + (slowdown > 1 ? "% more time" : "% less time");
  }

  /** Such as "−30.1% to −19.4%". Each end is rounded outwards. */
  static String range(Estimate.Interval interval) {
    return signed(Math.floor(1_000 * (interval.low() - 1)) / 10)
        + " to "
        + signed(Math.ceil(1_000 * (interval.high() - 1)) / 10);
  }

  private static String signed(double percent) {
    return (percent < 0 ? "−" : "+") + Text.decimal(Math.abs(percent), 1) + "%";
  }

  /** How to read each verdict off the intervals; nothing if there are none. */
  public List<String> key() {
    Comparison comparison = Comparison.of(findings.run()).orElseThrow();
    if (findings.changes().stream().noneMatch(change -> change.bounds().isPresent())) {
      return findings.changes().stream().anyMatch(change -> change.slowdown().isPresent())
          ? List.of(
              "Fewer than "
                  + Rule.LEAST_PAIRS
                  + " pairs of workers give no interval, and so no verdict on time.")
          : List.of();
    }
    boolean two = Changes.shared(findings.run());
    return List.of(
        "A case is slower or faster if its "
            + (two ? "first " : "")
            + "interval lies wholly outside "
            + band(comparison.noise())
            + ". The chance of any false alarm is at most 5%.",
        "It is the same if "
            + (two ? "its second" : "that")
            + " lies wholly inside "
            + band(comparison.equivalence())
            + ". A case at or past that band has at most a 5% chance of being called so.");
  }

  private static String band(double share) {
    return signed(100 * (1 / (1 + share) - 1)) + " to " + signed(100 * share);
  }

  private double equivalence() {
    return Comparison.of(findings.run()).orElseThrow().equivalence();
  }
}
