package catalystbench.harness.verdicts;

import java.util.Locale;

/** How a case fares on a candidate against its base. */
public enum ChangeVerdict {
  /** Another answer or schema, a new error, more data bytes, or many more bytes requested. */
  REGRESSION,
  SLOWER,
  FASTER,
  SAME,
  INCONCLUSIVE,
  /** An error on the base only. */
  FIXED,
  /** An error on both sides, so nothing was compared. */
  BROKEN,
  /** The answer varies on one side, and neither bytes nor time fail. */
  UNSTABLE,
  /** It would be a regression or broken, but for differences that the user has accepted. */
  ACCEPTED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
