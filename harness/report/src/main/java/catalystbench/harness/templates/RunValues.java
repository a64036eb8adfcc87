package catalystbench.harness.templates;

import static java.util.stream.Collectors.joining;

import catalystbench.core.protocol.Fact;
import catalystbench.core.protocol.Reply;
import catalystbench.harness.claims.Claims;
import catalystbench.harness.claims.Judgement;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.TimingRule;
import catalystbench.harness.support.Text;
import catalystbench.harness.tables.ClaimTables;
import catalystbench.harness.tables.Highlights;
import catalystbench.harness.tables.PairingTables;
import catalystbench.harness.tables.Remark;
import catalystbench.harness.tables.RunSummary;
import catalystbench.harness.tables.RunTables;
import catalystbench.harness.tables.TextTable;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.PlanDiff;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The values of one run, by name, and why each other name that it could have had is missing. */
final class RunValues {
  private final Findings findings;
  private final Map<String, Value> values = new LinkedHashMap<>();
  private final Map<String, String> unmeasured = new HashMap<>();

  RunValues(Findings findings) {
    this.findings = findings;
    Run run = findings.run();
    text(
        "run.data",
        run.generated() && run.fact(Run.TABLES).isEmpty()
            ? "generated trips, not the course's"
            : run.fact("data"));
    text("run.spark", String.join(", ", run.sides()));
    text("run.machine", new RunSummary(findings).machine());
    text(
        "run.storage",
        run.sides().stream()
            .map(spark -> run.storage(spark).description())
            .distinct()
            .collect(joining(", and ")));
    text("run.date", StringUtils.left(run.fact("started"), 10));
    Stream.of("cpu", "cores", "os").forEach(key -> text("run." + key, run.fact(key)));
    Stream.of("zone", "window").forEach(key -> text("run." + key, run.fact("data." + key)));
    put("run.rows", whole(run.fact("data.1.rows")).map(Text::count), "the run does not record it");
    put(
        "run.minutes",
        whole(run.fact("seconds")).map(seconds -> Text.decimal(seconds / 60.0, 0)),
        "the run does not record it");
    RunTables.all(findings)
        .forEach((name, table) -> values.put("table." + name, Value.table(table)));
    findings.scans().forEach(this::addCase);
    List<Judgement> claims = Claims.judge(findings);
    run.sides()
        .forEach(
            spark ->
                addSide(
                    spark,
                    new ClaimTables(
                        claims.stream().filter(judged -> judged.spark().equals(spark)).toList())));
    PairingTables.of(findings).forEach(this::addChanges);
  }

  Map<String, Value> values() {
    return values;
  }

  Map<String, String> unmeasured() {
    return unmeasured;
  }

  private static Optional<Long> whole(String text) {
    return Optional.of(text).filter(any -> text.matches("\\d{1,18}")).map(Long::valueOf);
  }

  private void text(String name, String text) {
    put(name, Optional.of(text), "the run has nothing for it");
  }

  private void put(String name, Optional<String> text, String whyNot) {
    text.filter(any -> !any.isEmpty())
        .ifPresentOrElse(
            found -> values.put(name, Value.text(found)), () -> unmeasured.put(name, whyNot));
  }

  private void addCase(ScanResult scan) {
    CaseKey key = scan.key();
    UnaryOperator<String> name =
        part -> key.caseId() + "." + part + findings.run().suffix(key.spark());
    text(name.apply("verdict"), scan.outcome().label());
    Evidence audit = scan.evidence();
    Optional<Ratio> ratio = findings.ratio(key);
    Optional<ScanResult> control =
        ratio
            .flatMap(each -> findings.scan(key.withCase(each.control())))
            .filter(ScanResult::passed);
    Optional<Estimate> speedup = ratio.flatMap(Ratio::speedup);
    String alone =
        ratio.isEmpty()
            ? "it has no control"
            : control.isEmpty() ? "its control failed the audit" : "";
    BiConsumer<String, Optional<String>> exact =
        (part, text) ->
            put(
                name.apply(part),
                text.filter(any -> scan.passed()),
                scan.passed()
                    ? StringUtils.defaultIfEmpty(alone, "it would divide by no bytes")
                    : "the case failed its audit");
    BiConsumer<String, Optional<String>> read =
        scan.passed() && !audit.script().observed()
            ? (part, text) -> unmeasured.put(name.apply(part), "its reads were not observed")
            : exact;
    read.accept("bytes", Optional.of(Text.count(scan.dataBytes(), "byte")));
    put(
        name.apply("predicted_bytes"),
        audit
            .prediction()
            .predictedBytes()
            .filter(any -> scan.passed())
            .map(bytes -> RunTables.bound(scan) + Text.count(bytes, "byte")),
        scan.passed() ? "it has no prediction" : "the case failed its audit");
    read.accept("overhead_bytes", Optional.of(Text.count(scan.overheadBytes(), "byte")));
    read.accept("rows_scanned", Optional.of(Text.count(audit.rowsScanned())));
    exact.accept("rows_out", Optional.of(Text.count(audit.rowsOut())));
    read.accept("files_opened", Optional.of(Text.count(audit.filesOpened())));
    put(
        name.apply("requests"),
        audit.traffic().filter(any -> scan.passed()).map(traffic -> Text.count(traffic.requests())),
        "its requests were not counted");
    put(
        name.apply("listings"),
        audit.traffic().filter(any -> scan.passed()).map(traffic -> Text.count(traffic.listings())),
        "its requests were not counted");
    exact.accept(
        "byte_ratio", control.flatMap(any -> ratio).flatMap(Ratio::byteRatio).map(Text::ratio));
    exact.accept(
        "byte_share",
        control
            .filter(each -> each.dataBytes() > 0)
            .map(each -> Text.percent(scan.dataBytes(), each.dataBytes())));
    String untimed = scan.passed() ? "it was not timed" : "the case failed its audit";
    put(name.apply("time"), findings.time(key).map(time -> Text.millis(time.value())), untimed);
    put(
        name.apply("speedup"),
        speedup.map(each -> Text.ratio(each.value())),
        StringUtils.defaultIfEmpty(alone, untimed));
    put(
        name.apply("interval"),
        speedup
            .flatMap(Estimate::interval)
            .map(range -> Text.ratio(range.low()) + " to " + Text.ratio(range.high())),
        speedup.isPresent()
            ? "one worker gives no interval"
            : StringUtils.defaultIfEmpty(alone, untimed));
    for (TimingRule rule : TimingRule.values()) {
      put(
          name.apply(rule.label() + "_rule_speedup"),
          ratio.flatMap(each -> findings.speedup(rule, each)).map(Text::ratio),
          StringUtils.defaultIfEmpty(alone, "it was not run with --also-rule " + rule.label()));
    }
    text(name.apply("pushed_filters"), audit.pushedFilters());
    Reply.Audit.STAGES.stream()
        .filter(stage -> !audit.plan(stage).isBlank())
        .forEach(stage -> values.put(name.apply("plan." + stage), Value.code(audit.plan(stage))));
    values.put(name.apply("plan.diff"), Value.code(PlanDiff.optimizing(audit).text()));
    for (String language : List.of("python", "sql", "java")) {
      Optional.ofNullable(audit.notes().get(Reply.Audit.CODE + language))
          .ifPresentOrElse(
              code -> values.put(name.apply("code." + language), Value.code(code.text(), language)),
              () ->
                  unmeasured.put(
                      name.apply("code." + language),
                      "the run has no code for it in that language"));
    }
    audit
        .notes()
        .forEach(
            (fact, note) -> {
              if (scan.passed()
                  && note instanceof Fact.Rows table
                  && !table.rows().isEmpty()
                  && table.rows().stream().allMatch(row -> row.size() == table.headings().size())) {
                values.put(name.apply("rows." + fact), Value.table(table(table)));
              }
            });
  }

  private static TextTable table(Fact.Rows fact) {
    TextTable table =
        new TextTable(
            IntStream.range(0, fact.headings().size())
                .mapToObj(
                    column ->
                        (fact.rows().get(0).get(column).matches("[\\d.]+") ? ">" : "")
                            + fact.headings().get(column))
                .toList());
    fact.rows().forEach(row -> table.add(row.stream().map(Text::grouped).toList()));
    return table;
  }

  private void addSide(String spark, ClaimTables claims) {
    String suffix = findings.run().suffix(spark);
    text("claims.tally" + suffix, claims.tally());
    if (!claims.notes().isEmpty()) {
      values.put("claims.notes" + suffix, Value.list(claims.notes()));
    }
    for (Judgement judged : claims.claims()) {
      String name = "claim." + judged.claim().id();
      text(name + ".verdict" + suffix, judged.verdict().label());
      text(name + ".course" + suffix, judged.courseValue());
      put(name + ".measured" + suffix, Optional.of(judged.measured()), "it was not timed");
      put(
          name + ".instead" + suffix,
          Optional.of(judged.instead()),
          "the claim's verdict is " + judged.verdict().label());
    }
    Remark.on(findings, spark)
        .forEach(remark -> put(remark.name() + suffix, remark.value(), remark.whyNot()));
  }

  private void addChanges(PairingTables pairing) {
    text("changes.tally" + pairing.suffix(), Highlights.tally(pairing.changes()));
    values.put(
        "changes.exact" + pairing.suffix(), Value.list(Highlights.of(findings, pairing.changes())));
    for (Change change : pairing.changes()) {
      put(
          change.caseId() + ".slowdown" + pairing.suffix(),
          change.slowdown().map(Estimate::text),
          "it was not timed");
      put(
          change.caseId() + ".change" + pairing.suffix(),
          Optional.of(change.verdictLabel()),
          "it was not timed");
    }
  }
}
