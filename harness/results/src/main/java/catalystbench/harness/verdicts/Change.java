package catalystbench.harness.verdicts;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/**
 * One case on a candidate side against a base side.
 *
 * @param slowdown the candidate's time divided by the base's; none if either was not timed
 * @param bounds the interval by which it is called the same, or not
 * @param pairs how many workers of each side it rests on
 * @param outcome none if it was not timed and is no regression
 */
public record Change(
    String caseId,
    String base,
    String candidate,
    List<Difference> differences,
    Optional<Estimate> slowdown,
    Optional<Estimate.Interval> bounds,
    int pairs,
    Optional<ChangeVerdict> outcome) {
  /**
   * @deprecated Use {@link ChangeVerdict}.
   */
  @Deprecated
  public enum Verdict {
    REGRESSION,
    SLOWER,
    FASTER,
    SAME,
    INCONCLUSIVE;

    public String label() {
      return ChangeVerdict.valueOf(name()).label();
    }
  }

  /**
   * @deprecated Use the constructor that takes a {@link ChangeVerdict}.
   */
  @Deprecated
  public Change(
      String caseId,
      String base,
      String candidate,
      List<Difference> differences,
      Optional<Estimate> slowdown,
      int pairs,
      Optional<Verdict> verdict) {
    this(
        caseId,
        base,
        candidate,
        differences,
        slowdown,
        slowdown.flatMap(Estimate::interval),
        pairs,
        verdict.map(old -> ChangeVerdict.valueOf(old.name())));
  }

  /**
   * @deprecated Use {@link #outcome}.
   */
  @Deprecated
  public Optional<Verdict> verdict() {
    return outcome.map(now -> Verdict.valueOf(now.name()));
  }

  /**
   * @deprecated Use {@link #is(ChangeVerdict)}.
   */
  @Deprecated
  public boolean is(Verdict wanted) {
    return verdict().equals(Optional.of(wanted));
  }

  public boolean is(ChangeVerdict wanted) {
    return outcome.equals(Optional.of(wanted));
  }

  public boolean fails(boolean onInconclusive) {
    return is(ChangeVerdict.REGRESSION)
        || is(ChangeVerdict.SLOWER)
        || (onInconclusive && is(ChangeVerdict.INCONCLUSIVE));
  }

  public boolean allocatesMore() {
    return difference(Difference.Kind.ALLOCATED_BYTES)
        .filter(bytes -> bytes.candidate() > bytes.base())
        .isPresent();
  }

  /** Whether it is slower or faster. */
  public boolean changedInTime() {
    return is(ChangeVerdict.SLOWER) || is(ChangeVerdict.FASTER);
  }

  public String verdictLabel() {
    return outcome.map(ChangeVerdict::label).orElse("");
  }

  public String differencesText() {
    return differences.stream().map(Difference::text).collect(joining("; "));
  }

  public Optional<Difference> difference(Difference.Kind kind) {
    return differences.stream().filter(difference -> difference.kind() == kind).findFirst();
  }
}
