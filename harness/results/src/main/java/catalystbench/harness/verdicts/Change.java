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
 * @param outcome none if it was not timed and nothing else calls for one
 * @param onTime the verdict on its time alone; none for a regression, or if it was not timed
 */
public record Change(
    String caseId,
    String base,
    String candidate,
    List<Difference> differences,
    Optional<Estimate> slowdown,
    Optional<Estimate.Interval> bounds,
    int pairs,
    Optional<ChangeVerdict> outcome,
    Optional<ChangeVerdict> onTime) {
  /** One whose verdict is that on its time, unless it is a regression. */
  public Change(
      String caseId,
      String base,
      String candidate,
      List<Difference> differences,
      Optional<Estimate> slowdown,
      Optional<Estimate.Interval> bounds,
      int pairs,
      Optional<ChangeVerdict> outcome) {
    this(
        caseId,
        base,
        candidate,
        differences,
        slowdown,
        bounds,
        pairs,
        outcome,
        outcome.filter(verdict -> verdict != ChangeVerdict.REGRESSION));
  }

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
    return (is(ChangeVerdict.BROKEN) || is(ChangeVerdict.REGRESSION)
            ? Optional.of(ChangeVerdict.REGRESSION)
            : onTime)
        .map(now -> Verdict.valueOf(now.name()));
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
        || is(ChangeVerdict.BROKEN)
        || (onInconclusive && undecided());
  }

  /** Whether its time has no verdict yet. */
  public boolean undecided() {
    return onTime.equals(Optional.of(ChangeVerdict.INCONCLUSIVE));
  }

  public boolean allocatesMore() {
    return difference(Difference.Kind.ALLOCATED_BYTES)
        .filter(bytes -> bytes.candidate() > bytes.base())
        .isPresent();
  }

  /** Whether it is slower or faster. */
  public boolean changedInTime() {
    return onTime
        .filter(verdict -> verdict == ChangeVerdict.SLOWER || verdict == ChangeVerdict.FASTER)
        .isPresent();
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
