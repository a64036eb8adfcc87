package catalystbench.harness.verdicts;

import java.util.Locale;

/** How a case fares on a candidate against its base. */
public enum ChangeVerdict {
  /** Another answer, more data bytes, or many more bytes requested. */
  REGRESSION,
  SLOWER,
  FASTER,
  SAME,
  INCONCLUSIVE;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
