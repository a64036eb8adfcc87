package catalystbench.course.lesson;

import catalystbench.harness.claims.Judgement;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Run;
import catalystbench.harness.text.ClaimTables;
import catalystbench.harness.text.Glossary;
import catalystbench.harness.text.LessonPrinter;
import catalystbench.harness.text.PlanLines;
import catalystbench.harness.text.RunTables;
import catalystbench.harness.verdicts.Findings;
import catalystbench.protocol.Fact;
import catalystbench.protocol.Reply;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A step, with what a run saw of it. */
public record StepResult(Step step, Run run, Evidence audit, List<Judgement> claims) {
  static final String CONTROL = "Its figures are compared with those of this query, the control:";
  static final String CLAIMS =
      "What the course claims, in our words, and what this machine measured:";

  /** Those steps whose case passed its audit on the run's first side. */
  public static List<StepResult> of(List<Step> steps, Findings findings) {
    return steps.stream().flatMap(step -> of(step, findings).stream()).toList();
  }

  private static Optional<StepResult> of(Step step, Findings findings) {
    RunTables side = new RunTables(findings, findings.run().sides().get(0));
    Predicate<String> passed = id -> side.passed(id).isPresent();
    List<Judgement> claims =
        side.claims().claims().stream()
            .filter(judged -> step.claims().contains(judged.claim().id()))
            .filter(judged -> judged.claim().cases().stream().allMatch(passed))
            .toList();
    return step.shown(passed)
        .flatMap(side::passed)
        .map(scan -> new StepResult(step, findings.run(), scan.evidence(), claims));
  }

  String title() {
    return LessonSteps.place(step) + ": " + step.question();
  }

  /** None in a run of an earlier release. */
  Optional<String> code() {
    return Optional.ofNullable(audit.notes().get(Reply.Observation.CODE + "python"))
        .map(Fact::text);
  }

  String planHeading() {
    return "Its " + step.stage() + " plan. Read it from the bottom up; => marks what matters here:";
  }

  String plan() {
    return PlanLines.marked(audit.plan(step.stage()), step.marked());
  }

  /** What the step's case is set against, if anything. */
  String control() {
    String control = run.info(audit.key().caseId()).control();
    return control.isEmpty() || claims.isEmpty()
        ? ""
        : "%s (%s).".formatted(run.info(control).description(), control);
  }

  /** Each claim with its figures and verdict, a line for each. */
  List<String> judged() {
    return claims.stream()
        .map(
            judged ->
                "Claim: "
                    + judged.claim().statement()
                    + ".\n"
                    + judged
                        .courseFigures()
                        .map(figures -> "In the course: " + figures + ".\n")
                        .orElse("")
                    + (judged.measured().isEmpty()
                        ? "This run took no times."
                        : "Measured here: "
                            + judged.measured().replace(" (no interval)", "")
                            + ".\n"
                            + verdict(judged)))
        .toList();
  }

  List<String> newTerms(Glossary glossary) {
    return glossary.explain(
        String.join(
            "\n", step.question(), planHeading(), plan(), String.join("\n", judged()), step.why()));
  }

  private String verdict(Judgement judged) {
    if (run.tooSmallToTime() && ClaimTables.needsTimes(judged)) {
      return "This data is too small to show the effect in time.";
    }
    return switch (judged.verdict()) {
      case HOLDS -> "The claim holds" + ClaimTables.rule(judged) + ".";
      case FAILS -> "The claim does not hold" + ClaimTables.rule(judged) + ". " + judged.instead();
      case UNCLEAR ->
          judged.measured().contains("(no interval)")
              ? "One worker gives no interval, so this is only a rough figure."
              : "The interval is too wide to settle the claim" + ClaimTables.rule(judged) + ".";
      case OTHER_DATA -> "The course used other trips, so the figures need not be equal.";
      case HOLDS_ON_JVM, NOT_ON_JVM ->
          "That is for a JVM UDF; --python measures the course's kind.";
    };
  }

  public void print(LessonPrinter printer, Glossary glossary) {
    printer.title(title());
    printer.lines("The code:", code().orElse(""));
    printer.lines(planHeading(), plan());
    printer.list(LessonPrinter.NEW_TERMS, newTerms(glossary));
    printer.paragraph(CONTROL, control());
    printer.list(CLAIMS, judged());
    printer.paragraph("Why:", step.why());
  }
}
