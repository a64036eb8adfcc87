package catalystbench.harness.figures;

import catalystbench.harness.claims.Judgement;
import catalystbench.harness.drawing.Datum;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.Panel;
import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.RunEnvironment;
import catalystbench.harness.results.Storage;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.text.RunTables;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One side of a run, in the terms that figures use.
 *
 * @param chosen the cases that an author wants in the figure; none for its usual ones
 * @param labels the author's, among which may be those of cases
 */
public record SideView(
    Findings findings, String spark, List<String> chosen, Map<String, String> labels) {
  SideView(Findings findings, String spark) {
    this(findings, spark, List.of(), Map.of());
  }

  /** The chosen cases, or else those of the usual ones that pass. A chosen one must. */
  public List<String> cases(Collection<String> usual, Predicate<String> drawable) {
    for (String id : chosen) {
      if (caseIds().contains(id) && !drawable.test(id)) {
        throw new BadInputException(
            "The chosen case %s cannot be drawn: it has no control or no time, or failed its audit."
                .formatted(id));
      }
    }
    return (chosen.isEmpty() ? usual : chosen).stream().distinct().filter(drawable).toList();
  }

  /** The one case that a figure shows. */
  public Optional<String> oneCase(String usual, Predicate<String> drawable) {
    if (chosen.size() > 1) {
      throw new BadInputException(
          "The cases " + String.join(", ", chosen) + " are chosen for a figure that shows one.");
    }
    return cases(List.of(usual), drawable).stream().findFirst();
  }

  /** The one that its author gave a job; else its id. */
  public String title(String caseId) {
    return scan(caseId)
        .filter(
            scan ->
                scan.evidence().code().isPresent()
                    && scan.evidence().prediction().isEmpty()
                    && run().environment().hasQueries())
        .map(scan -> run().info(caseId).description())
        .orElse(caseId);
  }

  public String label(String caseId, String usual) {
    return labels.getOrDefault(caseId, usual);
  }

  public boolean holds(String claim) {
    return tables().claims().claims().stream()
        .anyMatch(
            judged ->
                judged.claim().id().equals(claim) && judged.verdict() == Judgement.Finding.HOLDS);
  }

  RunTables tables() {
    return new RunTables(findings, spark);
  }

  /** None unless the case passed its audit. */
  public Optional<ScanResult> scan(String caseId) {
    return tables().passed(caseId);
  }

  /** None unless both the case and its control passed their audit. */
  public Optional<Ratio> ratio(String caseId) {
    return tables().ratio(caseId);
  }

  public boolean paired(String caseId) {
    return ratio(caseId).isPresent();
  }

  /** That of a case that is {@link #paired}. */
  public ScanResult control(String caseId) {
    return scan(ratio(caseId).orElseThrow().control()).orElseThrow();
  }

  public Optional<Estimate> speedup(String caseId) {
    return ratio(caseId).flatMap(Ratio::speedup);
  }

  public Optional<Estimate> millis(String caseId) {
    return findings.time(new CaseKey(spark, caseId)).map(SideView::inMillis);
  }

  private static Estimate inMillis(Estimate nanos) {
    return new Estimate(
        nanos.value() / 1e6,
        nanos.interval().map(ends -> new Estimate.Interval(ends.low() / 1e6, ends.high() / 1e6)));
  }

  public Run run() {
    return findings.run();
  }

  public List<String> caseIds() {
    return run().cases().stream().map(CaseInfo::id).toList();
  }

  public Storage storage() {
    return run().storage(spark);
  }

  public String machine() {
    return environment().machine();
  }

  public RunEnvironment environment() {
    return run().environment().ofSide(spark);
  }

  public String data() {
    if (run().environment().hasQueries()) {
      return environment().data();
    }
    return run().environment().generated()
        ? "generated trips, not the course's"
        : environment().data().replaceFirst(", [\\d,]+ trips?$", "") + " (NYC TLC)";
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

  public Figure figure(String name, String title, List<Panel> panels, String note) {
    return new Figure(
        name, title, panels, note.strip(), source("Spark " + spark + " on " + machine()));
  }

  /** What the lines through the marks are; empty if nothing was timed. */
  public static String intervals(List<Datum> times) {
    return times.isEmpty()
        ? ""
        : times.stream().anyMatch(datum -> datum.interval().isPresent())
            ? "Lines through the marks are 95% intervals, from several fresh JVMs."
            : "One worker gives no interval.";
  }

  /** A case's time as a point at x; none if it was not timed. */
  public Optional<Datum> point(String series, String caseId, double x) {
    return millis(caseId).map(time -> Datum.of(series, caseId, time).at(x));
  }
}
