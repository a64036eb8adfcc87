package catalystbench.harness.results;

import java.nio.file.Path;

/** The files of a run that hold measurements, as docs/results-format.md describes them. */
final class RunFiles {
  static final Csv ENVIRONMENT = new Csv("environment.csv", "key,value");
  static final Csv CASES =
      new Csv("cases.csv", "case,control,description,layouts,columns,predicate,settings");
  static final Csv SAMPLES = new Csv("samples.csv", "spark,case,worker,phase,iteration,nanos");
  static final Csv CHUNKS =
      new Csv("evidence/chunks.csv", "file,row_group,rows,column,start,data_start,end");
  static final Csv RANGES = new Csv("evidence/ranges.csv", "spark,case,kind,file,start,end");
  static final Csv AUDITS =
      new Csv(
          "evidence/audits.csv",
          "spark,case,predicted_rows,spark_reported_bytes,files_opened,rows_scanned,rows_out,answer,expected_answer,scan_columns,pushed_filters,partition_filters");

  static final Csv RULE_SAMPLES =
      new Csv("evidence/rule-samples.csv", "spark,case,worker,phase,iteration,nanos,rule");
  static final Csv FACTS = new Csv("evidence/facts.csv", "spark,case,name,value");
  static final Csv COURSE = new Csv("evidence/course.csv", "name,value");
  static final Csv SOFTWARE = new Csv("evidence/software.csv", "spark,kind,name,value");

  // A run of analysis 1 lacks these columns.
  static final Csv WIDE_SAMPLES = SAMPLES.with(SampleRows.COLUMNS);
  static final Csv WIDE_RULE_SAMPLES = RULE_SAMPLES.with(SampleRows.COLUMNS);
  static final Csv WIDE_AUDITS = AUDITS.with("prediction,witness");
  static final Csv WIDE_FACTS = FACTS.with("type,cells");

  static final String PREDICTED = "predicted";
  static final String IDEAL = "ideal";
  static final String REQUESTED = "requested";

  private RunFiles() {}

  static Path plan(Path run, CaseKey key, String stage) {
    return run.resolve("plans").resolve(key.spark()).resolve(key.caseId() + "." + stage + ".txt");
  }

  static Path shape(Path run, CaseKey key) {
    return run.resolve("plans").resolve(key.spark()).resolve(key.caseId() + ".nodes.json");
  }
}
