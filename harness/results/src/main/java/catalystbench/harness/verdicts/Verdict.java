package catalystbench.harness.verdicts;

/**
 * @deprecated Use {@link AuditVerdict}.
 */
@Deprecated
public enum Verdict {
  OK("ok"),
  /** It read what was predicted, which is more than the metadata requires. This passes. */
  MISSED_SKIP("missed-skip"),
  MISMATCH("mismatch");

  private final String label;

  Verdict(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
