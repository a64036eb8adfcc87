package catalystbench.harness.figures;

import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.Storage;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import java.util.List;
import java.util.Optional;

/** One side of a run, in the terms that figures use. */
record View(Findings findings, String spark) {
  /** The cases that passed their audit. */
  Optional<ScanResult> scan(String caseId) {
    return findings.scan(new CaseKey(spark, caseId)).filter(ScanResult::passed);
  }

  Optional<Ratio> ratio(String caseId) {
    return findings
        .ratio(new CaseKey(spark, caseId))
        .filter(ratio -> scan(caseId).isPresent() && scan(ratio.control()).isPresent());
  }

  Optional<Estimate> millis(String caseId) {
    return findings
        .time(new CaseKey(spark, caseId))
        .map(
            nanos ->
                new Estimate(
                    nanos.value() / 1e6,
                    nanos
                        .interval()
                        .map(
                            range ->
                                new Estimate.Interval(range.low() / 1e6, range.high() / 1e6))));
  }

  Run run() {
    return findings.run();
  }

  List<String> caseIds() {
    return run().cases().stream().map(CaseInfo::id).toList();
  }

  Storage storage() {
    return run().storage(spark);
  }

  String machine() {
    return Run.machine(this::fact);
  }

  /** A comparison of stored runs has some facts once for each side. */
  String fact(String key) {
    return run().environment().getOrDefault(Run.sidePrefix(spark) + key, run().fact(key));
  }

  String data() {
    if (run().environment().containsKey(Run.TABLES)) {
      return fact("data");
    }
    return run().generated()
        ? "generated trips, not the course's"
        : fact("data").replaceFirst(", [\\d,]+ trips?$", "") + " (NYC TLC)";
  }

  String source() {
    return source("Spark " + spark + " on " + machine());
  }

  String source(String measuredOn) {
    return "Data: "
        + data()
        + ". "
        + measuredOn
        + "."
        + (storage().equals(Storage.WARM) ? "" : " Times are for " + storage().description() + ".")
        + (run().complete() ? "" : " The run is partial.");
  }

  Figure figure(String name, String title, List<Panel> panels, String note) {
    return new Figure(name, title, panels, note.strip(), source());
  }

  /** What the lines through the marks are; empty if nothing was timed. */
  static String intervals(List<Datum> times) {
    return times.isEmpty()
        ? ""
        : times.stream().anyMatch(datum -> datum.interval().isPresent())
            ? "Lines through the marks are 95% intervals over workers."
            : "One worker gives no interval.";
  }
}
