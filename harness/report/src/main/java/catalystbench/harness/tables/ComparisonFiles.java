package catalystbench.harness.tables;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.CaseKey;
import catalystbench.harness.verdicts.AuditVerdict;
import catalystbench.harness.verdicts.Cause;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Findings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A comparison for CI: a Markdown summary, and JUnit XML with a test for each case. */
public final class ComparisonFiles {
  private ComparisonFiles() {}

  public static void write(Path folder, Findings findings, boolean failOnInconclusive)
      throws IOException {
    write(folder, findings, change -> change.fails(failOnInconclusive));
  }

  /** Takes which changes fail their test. */
  public static void write(Path folder, Findings findings, Predicate<Change> fails)
      throws IOException {
    Comparison comparison = Comparison.of(findings.run()).orElseThrow();
    List<PairingTables> pairings = PairingTables.of(findings);
    Headline headline = new Headline(findings);
    RunSummary summary = new RunSummary(findings);
    List<String> blocks =
        new ArrayList<>(
            List.of(
                "# " + Markup.MARKDOWN.text(headline.line()),
                Markup.MARKDOWN.list(headline.cases())));
    summary
        .warnings()
        .forEach(warning -> blocks.add("**Warning:** " + Markup.MARKDOWN.text(warning)));
    summary.heading().forEach(line -> blocks.add(Markup.MARKDOWN.text(line)));
    Highlights.caveats(findings.run(), comparison)
        .forEach(caveat -> blocks.add(Markup.MARKDOWN.text(caveat)));
    findings.scans().stream()
        .filter(scan -> scan.outcome() == AuditVerdict.MISMATCH)
        .forEach(
            scan ->
                blocks.add(
                    Markup.MARKDOWN.text(
                        "MISMATCH: "
                            + scan.key().caseId()
                            + " fails its audit on Spark "
                            + scan.key().spark()
                            + ".")));
    pairings.forEach(tables -> blocks.addAll(markdown(tables)));
    Files.writeString(
        folder.resolve("summary.md"),
        blocks.stream()
            .map(String::strip)
            .filter(block -> !block.isEmpty())
            .collect(joining("\n\n", "", "\n")));
    Files.writeString(
        folder.resolve("junit.xml"),
        pairings.stream()
            .map(tables -> suite(tables, fails))
            .collect(
                joining(
                    "",
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n",
                    "</testsuites>\n")));
  }

  private static List<String> markdown(PairingTables tables) {
    Markup markup = Markup.MARKDOWN;
    String tally = Highlights.tally(tables.changes());
    List<String> blocks = new ArrayList<>();
    blocks.add("## " + markup.text(tables.title() + (tally.isEmpty() ? "" : ": " + tally)));
    blocks.add(
        Highlights.of(tables.findings(), tables.changes()).stream()
            .map(sentence -> "- " + markup.text(sentence))
            .collect(joining("\n")));
    blocks.add(markup.table(tables.cases()));
    blocks.add(markup.text(String.join(" ", new Headline(tables.findings()).key())));
    tables
        .rowDiffs()
        .forEach(
            (caseId, rows) ->
                blocks.add(folded("Rows that differ in " + caseId, markup.table(rows))));
    tables
        .planDiffs()
        .forEach(
            (caseId, diff) ->
                blocks.add(folded("The plan of " + caseId, markup.code(diff, "diff"))));
    tables
        .software()
        .forEach(
            (heading, changes) ->
                blocks.add(
                    folded(
                        heading + ": " + changes.size() + " differ",
                        markup.table(tables.table(heading, changes)))));
    return blocks;
  }

  private static String folded(String summary, String content) {
    return "<details><summary>"
        + Markup.HTML.text(summary)
        + "</summary>\n\n"
        + content
        + "\n</details>";
  }

  private static String suite(PairingTables tables, Predicate<Change> fails) {
    StringBuilder cases = new StringBuilder();
    int failures = 0;
    int skipped = 0;
    for (Change change : tables.changes()) {
      boolean mismatch =
          Stream.of(change.base(), change.candidate())
              .anyMatch(
                  spark ->
                      tables
                              .findings()
                              .scan(new CaseKey(spark, change.caseId()))
                              .orElseThrow()
                              .outcome()
                          == AuditVerdict.MISMATCH);
      String message =
          Markup.HTML.text(
              Stream.of(
                      change.verdictLabel(),
                      mismatch ? "mismatch" : "",
                      change.slowdown().map(ratio -> Headline.time(ratio.value())).orElse(""),
                      change.differencesText(),
                      Cause.of(tables.findings(), change))
                  .filter(part -> !part.isEmpty())
                  .collect(joining(", ")));
      cases
          .append("    <testcase classname=\"")
          .append(Markup.HTML.text(tables.title()))
          .append("\" name=\"")
          .append(Markup.HTML.text(change.caseId()))
          .append("\">");
      if (mismatch || fails.test(change)) {
        failures++;
        cases.append("<failure message=\"").append(message).append("\"/>");
      } else if (change.undecided() || change.is(ChangeVerdict.UNSTABLE)) {
        skipped++;
        cases.append("<skipped message=\"").append(message).append("\"/>");
      }
      cases.append("<system-out>").append(message).append("</system-out></testcase>\n");
    }
    return "  <testsuite name=\""
        + Markup.HTML.text(tables.title())
        + "\" tests=\""
        + tables.changes().size()
        + "\" failures=\""
        + failures
        + "\" errors=\"0\" skipped=\""
        + skipped
        + "\">\n"
        + cases
        + "  </testsuite>\n";
  }
}
