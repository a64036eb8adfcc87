package catalystbench.harness.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Run;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.AuditVerdict;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Disturbances;
import catalystbench.harness.verdicts.Drift;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A run for a student: where it ran, one table, what each comparison shows, and whether to trust
 * it.
 */
public record RunSummary(Findings findings) {
  public void print(PrintWriter out) {
    List<String> errors = errors();
    errors.forEach(out::println);
    if (!errors.isEmpty()) {
      out.println();
    }
    for (String spark : findings.run().sides()) {
      List<String> lead = lead(spark);
      lead.forEach(line -> out.println(TextTable.printable(line)));
      if (!lead.isEmpty()) {
        out.println();
      }
    }
    heading().forEach(out::println);
    for (String spark :
        findings.scans().stream().map(scan -> scan.key().spark()).distinct().toList()) {
      RunTables tables = new RunTables(findings, spark);
      out.println();
      out.println("Spark " + spark);
      tables.cases().print(out);

      if (findings.run().cases().stream().anyMatch(CaseInfo::rewrite)) {
        out.println(
            "What the optimizer did to each rewrite is in plans/" + spark + "/rewrites/*.diff.");
      }
      if (!tables.work().isEmpty()) {
        out.println();
        tables.work().print(out);
      }
      if (!tables.rules().isEmpty()) {
        out.println();
        tables.rules().print(out);
        out.println(RunTables.SHORT_WARM_UP);
      }
      printCounter(tables.scans(), out);
    }
    out.println();
    verdicts().forEach(out::println);
  }

  /** What a reader came to learn from one side, in plain words. */
  public List<String> lead(String spark) {
    Run run = findings.run();
    RunTables side = new RunTables(findings, spark);
    List<String> takeaways = Remark.takeaways(findings, spark);
    Set<String> lines = new LinkedHashSet<>();
    side.scans().stream()
        .filter(scan -> scan.outcome() == AuditVerdict.MISMATCH)
        .map(scan -> scan.key().caseId() + " failed its audit, and is left out of these findings.")
        .forEach(lines::add);
    lines.addAll(side.ownSentences());
    lines.addAll(takeaways.isEmpty() ? side.sentences() : takeaways);
    if (run.storage(spark).modelled()) {
      lines.add("These times are for " + run.storage(spark).description() + ".");
    } else if (run.tooSmallToTime() && !run.samples().isEmpty()) {
      lines.add(
          "With %s trips in a month, the data is too small to show these effects in time: starting a query takes longer than reading it. The bytes are exact. For times, give 500,000 or more."
              .formatted(Text.count(run.environment().firstMonthRows().orElseThrow())));
    }
    lines.addAll(side.claims().inWords(run.tooSmallToTime()));
    return List.copyOf(lines);
  }

  List<ScanResult> having(AuditVerdict verdict) {
    return findings.scans().stream().filter(scan -> scan.outcome() == verdict).toList();
  }

  /** A line for each case that ended in an error. */
  public List<String> errors() {
    return having(AuditVerdict.ERROR).stream()
        .map(
            scan ->
                "ERROR: %s fails on Spark %s with %s."
                    .formatted(scan.key().caseId(), scan.key().spark(), ScriptWords.error(scan)))
        .map(TextTable::printable)
        .toList();
  }

  public List<String> heading() {
    Run run = findings.run();
    return Stream.of(
            "Data: " + TextTable.printable(run.environment().data()),
            "Machine: " + machine(),
            StorageWords.heading(findings),
            findings.stored().isPresent()
                ? "Verdicts: as the release that stored this run judged them. 'check --rejudge' applies today's rules."
                : "",
            run.complete()
                ? ""
                : "Status: partial. The run stopped early; this is what it had measured.")
        .filter(line -> !line.isEmpty())
        .toList();
  }

  public String machine() {
    Run run = findings.run();
    return run.environment().machine()
        + ", "
        + run.environment().os()
        + ", "
        + run.sides().stream()
            .map(spark -> run.environment().setup(spark).getOrDefault("jdk", ""))
            .distinct()
            .collect(joining(" and "))
        + run.sides().stream()
            .map(spark -> run.environment().setup(spark).get("python"))
            .filter(Objects::nonNull)
            .distinct()
            .map(python -> "; " + python)
            .collect(joining());
  }

  /** What a reader must know before trusting a comparison. */
  public List<String> caveats() {
    Comparison comparison = Comparison.of(findings.run()).orElse(null);
    if (comparison == null) {
      return List.of();
    } else if (comparison.kind() == Comparison.Kind.STORED
        && comparison.unlike().isEmpty()
        && !findings.run().samples().isEmpty()) {
      return List.of(
          "These runs did not take turns, so a change in the machine's own speed counts as a change. 'compare --spark' rules that out.");
    }
    return comparison.unlike().stream().sorted().map(Comparison.Unlike::consequence).toList();
  }

  /** Reasons to doubt its times or ratios. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(Disturbances.of(findings.run()));
    Drift.warning(findings).ifPresent(warnings::add);
    warnings.addAll(ScriptWords.unobserved(findings));
    warnings.addAll(StorageWords.warnings(findings));
    for (Ratio ratio : findings.idleControls()) {
      warnings.add(
          "%s has the plans of %s on Spark %s, so it switches nothing off and their ratio shows nothing."
              .formatted(ratio.control(), ratio.key().caseId(), ratio.key().spark()));
    }
    return warnings;
  }

  private static void printCounter(List<ScanResult> scans, PrintWriter out) {
    List<ScanResult> off = scans.stream().filter(ScanResult::counterFarOff).toList();
    if (!off.isEmpty()) {
      Evidence example =
          Collections.max(off, Comparator.comparingLong(ScanResult::dataBytes)).evidence();
      out.printf(
          "%nSpark's own bytesRead counter is far off in %s of %s: for %s it says %s,%nwhile Spark requested %s from files. The table has the data among those, without footers and indexes.%n",
          off.size(),
          Text.count(scans.size(), "case"),
          example.key().caseId(),
          Text.count(example.reads().sparkReportedBytes()),
          Text.count(example.reads().requestedBytes(), "byte"));
    }
  }

  public List<String> verdicts() {
    return Stream.concat(mismatches().stream(), checks().stream()).toList();
  }

  List<String> mismatches() {
    List<String> lines = new ArrayList<>();
    for (ScanResult scan : having(AuditVerdict.MISMATCH)) {
      lines.add(
          "MISMATCH: %s on Spark %s %s. It has no time."
              .formatted(scan.key().caseId(), scan.key().spark(), fault(scan)));
    }
    return lines;
  }

  /** What the other cases were held against. */
  List<String> checks() {
    List<String> lines = new ArrayList<>();
    if (!having(AuditVerdict.MISSED_SKIP).isEmpty()) {
      lines.add(
          "missed-skip: the metadata allows a skip that Spark is known not to take; ideal_bytes in scans.csv has its size.");
    }
    boolean bounded = !having(AuditVerdict.BOUNDED).isEmpty();
    if (bounded) {
      lines.add(
          "bounded: the footers give only an upper bound, and Spark read nothing outside it.");
    }
    List<ScanResult> unpredicted = having(AuditVerdict.UNPREDICTED);
    if (unpredicted.stream().anyMatch(scan -> scan.evidence().script().observed())) {
      lines.add(
          "unpredicted: the bytes were counted, and there is no prediction to hold them against.");
    }
    if (!having(AuditVerdict.UNSTABLE).isEmpty()) {
      lines.add("unstable: the answer varies on one Spark, so it is not checked.");
    }
    if (findings.run().environment().hasQueries()) {
      findings.scans().stream()
          .filter(
              scan ->
                  scan.passed()
                      && scan.outcome() != AuditVerdict.UNSTABLE
                      && !scan.evidence().outputs().isEmpty())
          .collect(groupingBy(scan -> scan.evidence().result().witness(), TreeMap::new, counting()))
          .forEach(
              (witness, count) ->
                  lines.add(
                      Text.count(count, "answer agrees", "answers agree")
                          + " with "
                          + witness.description()
                          + "."));
    } else if (findings.passed() && !findings.scans().isEmpty()) {
      lines.add(
          "Every answer is right, and every case %sread exactly the bytes that the Parquet footers predict."
              .formatted(bounded || !unpredicted.isEmpty() ? "with an exact prediction " : ""));
    }
    return lines;
  }

  private static String fault(ScanResult scan) {
    Evidence evidence = scan.evidence();
    if (!scan.rightAnswer()) {
      return "gave a wrong answer: checksum %s, where %s gives %s"
          .formatted(
              evidence.result().checksum(),
              evidence.result().witness().description(),
              evidence.result().expected());
    }
    long predicted = scan.predictedBytes().orElseThrow();
    if (scan.bounded()) {
      return "read bytes outside the " + Text.count(predicted) + " that the footers allow";
    }
    return "read "
        + Text.count(scan.dataBytes(), "byte")
        + (predicted == scan.dataBytes()
            ? ", as many as predicted but not the same ones"
            : ", where the footers predict " + Text.count(predicted));
  }
}
