package catalystbench.harness.results;

/** One case on one side. */
public record CaseKey(String spark, String caseId) {

  public static CaseKey of(Csv.Line line) {
    return new CaseKey(line.text("spark"), line.text("case"));
  }

  public CaseKey withCase(String other) {
    return new CaseKey(spark, other);
  }
}
