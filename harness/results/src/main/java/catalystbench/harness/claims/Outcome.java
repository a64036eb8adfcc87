package catalystbench.harness.claims;

import catalystbench.harness.verdicts.Estimate;
import java.util.Optional;

/**
 * What a claim's test found.
 *
 * @param holds none where the evidence cannot tell
 * @param instead one sentence on what is true if the claim is not
 * @param courseValue the course's figures, if it gives any
 */
public record Outcome(
    Optional<Boolean> holds, String measured, String instead, String courseValue) {
  public static Outcome of(boolean holds, String measured, String instead) {
    return new Outcome(Optional.of(holds), measured, instead, "");
  }

  /** Both values are written alike, so they are equal only to the digit. */
  public static Outcome exact(String courseValue, String measured) {
    return new Outcome(
        Optional.of(measured.equals(courseValue)),
        measured,
        "On the course's own files the figures are " + measured + ".",
        courseValue);
  }

  /** Holds if the speedup's whole interval lies in the range, and fails if none of it does. */
  public static Outcome speedupWithin(CaseEvidence seen, double low, double high) {
    if (seen.speedup().isEmpty()) {
      return new Outcome(Optional.empty(), "", "", "");
    }
    Estimate speedup = seen.speedup().get();
    Optional<Estimate.Interval> range = seen.idleControl() ? Optional.empty() : speedup.interval();
    return new Outcome(
        range.flatMap(each -> each.liesWithin(low, high)),
        seen.timeAgainstControl() + ", a speedup of " + speedup.text(),
        "At steady state %s is %s as fast as %s."
            .formatted(seen.id(), speedup.text(), seen.control().id()),
        "");
  }

  /** The rule of {@link #faster}. */
  public static final String FASTER = "faster by any amount";

  public static Outcome faster(CaseEvidence seen) {
    return speedupWithin(seen, 1, Double.POSITIVE_INFINITY);
  }

  public Outcome courseSays(String value) {
    return new Outcome(holds, measured, instead, value);
  }

  /** Adds to what was measured, if anything was. */
  public Outcome adding(String more) {
    return new Outcome(holds, measured.isEmpty() ? "" : measured + more, instead, courseValue);
  }
}
