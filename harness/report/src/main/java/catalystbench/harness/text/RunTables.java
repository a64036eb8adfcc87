package catalystbench.harness.text;

import catalystbench.harness.claims.Claims;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Counters;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.TimingRule;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.AuditVerdict;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.harness.verdicts.WorkChange;
import catalystbench.protocol.Counter;
import catalystbench.protocol.Traffic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One side of a run, as the tables and sentences that every kind of output shows. */
public record RunTables(Findings findings, String spark) {
  public static final String SHORT_WARM_UP =
      "A short warm-up times a JVM that is still compiling Spark, so a notebook gives other numbers, and others again each time.";

  private static final List<String> MOVED =
      List.of(Counter.SHUFFLE, Counter.BROADCAST, Counter.SPILL);
  private static final double OTHER_SKEW = 1.5;
  private static final long LEAST_SHUFFLE = 256 << 10;

  public List<ScanResult> scans() {
    return findings.scans().stream().filter(scan -> scan.key().spark().equals(spark)).toList();
  }

  /** None unless the case passed its audit. */
  public Optional<ScanResult> passed(String caseId) {
    return findings.scan(new CaseKey(spark, caseId)).filter(ScanResult::passed);
  }

  /** None unless both the case and its control passed their audit. */
  public Optional<Ratio> ratio(String caseId) {
    return findings
        .ratio(new CaseKey(spark, caseId))
        .filter(ratio -> passed(caseId).isPresent() && passed(ratio.control()).isPresent());
  }

  private List<Ratio> ratios() {
    return scans().stream().flatMap(scan -> ratio(scan.key().caseId()).stream()).toList();
  }

  public ClaimTables claims() {
    return new ClaimTables(
        Claims.judge(findings).stream().filter(judged -> judged.spark().equals(spark)).toList());
  }

  public TextTable cases() {
    TextTable table =
        new TextTable(
            "Case",
            ">Bytes read",
            "Audit",
            ">Requests",
            ">Cost of 1,000",
            ">Rows scanned",
            ">Rows out",
            ">Median" + modelled(),
            ">p95",
            ">Byte ratio",
            "Speedup (95% interval)");
    Optional<BigDecimal> price = findings.run().environment().requestPrice();
    for (ScanResult scan : scans()) {
      Optional<Ratio> ratio = findings.ratio(scan.key());
      Optional<Long> requests = scan.evidence().traffic().map(Traffic::requests);
      table.add(
          scan.key().caseId(),
          ScriptWords.count(scan, scan.dataBytes()),
          scan.outcome().label(),
          requests.map(Text::count).orElse(""),
          requests.flatMap(count -> price.map(each -> StorageWords.cost(count, each))).orElse(""),
          ScriptWords.count(scan, scan.evidence().reads().rowsScanned()),
          scan.outcome() == AuditVerdict.ERROR ? "" : Text.count(scan.evidence().result().rows()),
          findings.time(scan.key()).map(time -> Text.millis(time.value())).orElse(""),
          findings.times().percentile(scan.key(), 95).map(Text::millis).orElse(""),
          ratio.flatMap(Ratio::byteRatio).map(Text::ratio).orElse(""),
          ratio.flatMap(Ratio::speedup).map(Estimate::text).orElse(""));
    }
    return table;
  }

  /**
   * The cases whose work differs from their control's by more than the rows that they read, each
   * after that.
   */
  public Set<CaseKey> workingOtherwise() {
    Set<CaseKey> shown = new LinkedHashSet<>();
    for (Ratio ratio : ratios()) {
      Evidence control = findings.evidence(ratio.controlKey());
      Evidence own = findings.evidence(ratio.key());
      double skews =
          own.work()
              .skew()
              .flatMap(skew -> control.work().skew().map(other -> skew / other))
              .orElse(1.0);
      boolean shuffles =
          own.work().total(Counter.FIRST, Counter.SHUFFLE).orElse(0L) > LEAST_SHUFFLE;
      if (new WorkChange(control, own).inAny(MOVED)
          || (shuffles && Math.max(skews, 1 / skews) > OTHER_SKEW)) {
        shown.addAll(List.of(ratio.controlKey(), ratio.key()));
      }
    }
    return shown;
  }

  public TextTable work() {
    TextTable table =
        new TextTable(
            "Work of", ">Shuffle bytes", ">Broadcast bytes", ">Spilled bytes", ">Tasks", ">Skew");
    for (CaseKey key : workingOtherwise()) {
      Counters work = findings.evidence(key).work();
      List<String> cells = new ArrayList<>(List.of(key.caseId()));
      Stream.concat(MOVED.stream(), Stream.of(Counter.TASKS))
          .forEach(
              metric -> cells.add(work.total(Counter.FIRST, metric).map(Text::count).orElse("")));
      cells.add(work.skew().map(Text::ratio).orElse(""));
      table.add(cells);
    }
    return table;
  }

  /** A table is also shown apart from its run. */
  String modelled() {
    return findings.run().storage(spark).modelled() ? ", modelled" : "";
  }

  /** Narrow enough for a printed page. */
  public TextTable speedups() {
    TextTable table = new TextTable("Case", ">Byte ratio", "Speedup (95% interval)" + modelled());
    for (Ratio ratio : ratios()) {
      table.add(
          ratio.key().caseId(),
          ratio
              .byteRatio()
              .map(Text::ratio)
              .orElse(findings.observed(ratio) ? "reads none" : "unobserved"),
          ratio.speedup().map(Estimate::text).orElse(""));
    }
    return table;
  }

  /** The speedups by other timing rules; empty if none was applied. */
  public TextTable rules() {
    Set<TimingRule> rules = findings.run().ruleSamples().keySet();
    List<String> headings = new ArrayList<>(List.of("Speedup of", "At steady state" + modelled()));
    rules.forEach(rule -> headings.add(rule.title()));
    TextTable table = new TextTable(headings);
    for (Ratio ratio : ratios()) {
      if (rules.stream().anyMatch(rule -> findings.speedup(rule, ratio).isPresent())) {
        String steady = ratio.speedup().map(Estimate::text).orElse("");
        List<String> cells = new ArrayList<>(List.of(ratio.key().caseId(), steady));
        rules.forEach(rule -> cells.add(speedupBy(rule, ratio)));
        table.add(cells);
      }
    }
    return table;
  }

  private String speedupBy(TimingRule rule, Ratio ratio) {
    Function<CaseKey, String> time = key -> Text.millis(findings.score(rule, key).orElseThrow());
    CaseKey control = ratio.controlKey();
    return findings
        .speedup(rule, ratio)
        .map(
            speedup ->
                "%s (%s to %s)"
                    .formatted(Text.ratio(speedup), time.apply(control), time.apply(ratio.key())))
        .orElse("");
  }

  /** What each case shows against its control, and when work done once pays. */
  public List<String> sentences() {
    return Stream.concat(
            ratios().stream().map(this::sentence),
            Remark.on(findings, spark).stream().map(Remark::sentence))
        .toList();
  }

  /** The same for the reader's own variations alone. */
  List<String> ownSentences() {
    return ratios().stream()
        .filter(ratio -> ratio.key().caseId().startsWith("yours/"))
        .map(this::sentence)
        .toList();
  }

  String sentence(Ratio ratio) {
    long own = passed(ratio.key().caseId()).orElseThrow().dataBytes();
    long control = passed(ratio.control()).orElseThrow().dataBytes();
    String share = own == 0 ? "none" : Text.percent(own, control);
    String bytes = own == control ? "the same bytes as " : share + " of the bytes of ";
    String speed = ratio.speedup().map(RunTables::speed).orElse("");
    if (!findings.observed(ratio)) {
      return ratio.key().caseId()
          + " is set against "
          + ratio.control()
          + " with its bytes unobserved"
          + speed
          + ".";
    }
    return ratio.key().caseId()
        + " reads "
        + bytes
        + ratio.control()
        + (own > control ? speed.replace(" but takes", " and takes") : speed)
        + ".";
  }

  private static String speed(Estimate speedup) {
    return speedup
        .interval()
        .map(range -> speed(speedup.value(), range, ""))
        .orElse(", at a speedup of " + speedup.text());
  }

  /** Such as " and is 4.00× as fast". Takes what stands before the number. */
  public static String speed(double speedup, Estimate.Interval range, String hedge) {
    if (range.low() > 1) {
      return " and is " + hedge + Text.ratio(speedup) + " as fast";
    }
    return range.high() < 1
        ? " but takes " + hedge + Text.ratio(1 / speedup) + " as long"
        : ", with no clear difference in time";
  }

  /**
   * Every table of a run that has rows, by name. Where there are several sides, a name ends in
   * one's label.
   */
  public static Map<String, TextTable> all(Findings findings) {
    Map<String, TextTable> tables = new LinkedHashMap<>();

    for (String spark : findings.run().sides()) {
      RunTables side = new RunTables(findings, spark);
      String suffix = findings.run().suffix(spark);
      tables.put("cases" + suffix, side.cases());
      tables.put("speedups" + suffix, side.speedups());
      tables.put("work" + suffix, side.work());
      tables.put("rules" + suffix, side.rules());
      tables.put("claims" + suffix, side.claims().table());
    }
    PairingTables.of(findings)
        .forEach(pairing -> tables.put("changes" + pairing.suffix(), pairing.cases()));
    tables.values().removeIf(TextTable::isEmpty);
    return tables;
  }
}
