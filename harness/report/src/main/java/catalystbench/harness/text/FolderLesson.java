package catalystbench.harness.text;

import catalystbench.harness.results.CaseInfo;
import catalystbench.harness.results.Counters;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.protocol.Counter;
import catalystbench.protocol.Reply;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Teaches a folder of jobs: one step for each that has a title, with a control before the jobs that
 * are set against it.
 */
public record FolderLesson(Findings findings) {
  public void print(PrintWriter out) {
    RunTables side = new RunTables(findings, findings.run().sides().get(0));
    Set<String> order = new LinkedHashSet<>();
    findings.run().cases().forEach(info -> place(info, order));
    List<ScanResult> steps =
        order.stream()
            .flatMap(id -> side.passed(id).stream())
            .filter(scan -> scan.evidence().code().isPresent())
            .toList();
    LessonPrinter printer = new LessonPrinter(out);
    Glossary glossary = new Glossary();
    for (ScanResult step : steps) {
      String id = step.key().caseId();
      String title =
          "Step %s of %s: %s"
              .formatted(
                  steps.indexOf(step) + 1, steps.size(), findings.run().info(id).description());
      String code = step.evidence().code().orElseThrow();
      String plan =
          PlanLines.marked(
              step.evidence().plan(Reply.Observation.EXECUTED),
              "Join|Exchange (?!Single)|Filters: \\[(?!])");
      String measured =
          (side.ratio(id).map(side::sentence).orElse("")
                  + step.observed(step.data().byFile().size())
                      .map(files -> " It reads data from " + Text.count(files, "file") + ".")
                      .orElse("")
                  + (side.workingOtherwise().contains(step.key())
                      ? work(step.evidence().work())
                      : ""))
              .strip();
      printer.title(title);
      printer.lines("The code of " + id + ":", code);
      printer.lines(
          "The plan that ran, read from the bottom up. => marks its joins, shuffles and pushed filters:",
          plan);
      printer.list(
          LessonPrinter.NEW_TERMS, glossary.explain(String.join("\n", title, plan, measured)));
      printer.paragraph("What this machine measured:", measured);
    }
    out.println();
  }

  private static String work(Counters work) {
    return work.total(Counter.FIRST, Counter.SHUFFLE)
            .map(bytes -> " It shuffles " + Text.count(bytes, "byte") + ".")
            .orElse("")
        + work.skew().map(skew -> " Its skew is " + Text.ratio(skew) + ".").orElse("");
  }

  private void place(CaseInfo info, Set<String> order) {
    if (!info.control().isEmpty()) {
      place(findings.run().info(info.control()), order);
    }
    order.add(info.id());
  }
}
