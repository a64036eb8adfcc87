package catalystbench.course.lesson;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.footers.Globs;
import catalystbench.harness.support.Build;
import catalystbench.harness.templates.Notebook;
import catalystbench.harness.text.Glossary;
import catalystbench.harness.text.LessonPrinter;
import catalystbench.harness.text.Markup;
import catalystbench.harness.text.RunSummary;
import catalystbench.harness.verdicts.Findings;
import catalystbench.protocol.Json;
import catalystbench.protocol.Reply;
import catalystbench.protocol.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The lesson as a notebook, whose code runs on the files that the run measured. */
public final class LessonNotebook {
  private static final Markup MARKDOWN = Markup.MARKDOWN;
  private static final String START =
      """
      import tempfile

      from pyspark.sql import SparkSession
      from pyspark.sql import functions as F

      spark = (
          SparkSession.builder.master("local[*]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", "false")
          .config("spark.sql.session.timeZone", "UTC")
          .config("spark.sql.maxMetadataStringLength", "1000")
          .config("spark.jars", %s)  # The JVM UDFs
          .getOrCreate()
      )
      output = tempfile.mkdtemp()

      """;

  private LessonNotebook() {}

  /** Takes each layout's files by the variable that the cases' code finds it in. */
  public static String of(List<StepResult> steps, Findings findings, Map<String, Table> tables) {
    String udfs = Json.write(Build.home().resolve("worker/bench-rewrites.jar").toUri().toString());
    StringJoiner start = new StringJoiner("\n", START.formatted(udfs), "");
    tables.forEach((name, table) -> start.add(name + " = " + opening(table)));
    List<String> blocks = new ArrayList<>(List.of("# What Spark's optimizations save"));
    blocks.add(
        "Run the cells from the top down, in a Python that has PySpark. They read files that catalyst-bench keeps on this machine. What this machine saw was measured beforehand:");
    blocks.add(MARKDOWN.list(new RunSummary(findings).heading()));
    blocks.add(MARKDOWN.code(start.toString(), Notebook.RUNNABLE));
    Glossary glossary = new Glossary();
    for (StepResult step : steps) {
      blocks.add("## " + MARKDOWN.text(step.title()));
      step.code()
          .ifPresent(
              code ->
                  blocks.add(
                      MARKDOWN.code(code + "\n\n" + showing(step, code), Notebook.RUNNABLE)));
      blocks.addAll(List.of(MARKDOWN.text(step.planHeading()), MARKDOWN.code(step.plan(), "text")));
      blocks.addAll(part(LessonPrinter.NEW_TERMS, step.newTerms(glossary)));
      blocks.addAll(part(StepResult.CONTROL, step.control().lines().toList()));
      blocks.addAll(part(StepResult.CLAIMS, step.judged()));
      blocks.add("**Why:** " + MARKDOWN.text(step.step().why()));
    }
    return Notebook.of(blocks.stream().map(String::strip).collect(joining("\n\n")));
  }

  private static List<String> part(String heading, List<String> items) {
    return items.isEmpty()
        ? List.of()
        : List.of(
            "**" + heading + "**",
            MARKDOWN.list(items.stream().map(item -> item.replace('\n', ' ')).toList()));
  }

  private static String opening(Table table) {
    return table.groups().stream()
        .map(
            paths ->
                "spark.read.parquet("
                    + arguments(paths.stream().map(Globs::escape).toList())
                    + ")"
                    + (table.columns().isEmpty()
                        ? ""
                        : ".selectExpr(" + arguments(table.columns()) + ")"))
        .reduce((left, right) -> left + ".unionByName(" + right + ", True)")
        .orElseThrow();
  }

  private static String arguments(List<String> texts) {
    return texts.stream().map(Json::write).collect(joining(", "));
  }

  /** Adaptive execution shows its final plan only after the query has run. */
  private static String showing(StepResult step, String code) {
    return switch (step.step().stage()) {
          case "executed" -> "result.collect()\nresult.explain()";
          case Reply.Observation.PHYSICAL -> "result.explain()";
          default -> "result.explain(extended=True)";
        }
        + (code.contains("def work():") ? "\nwork()" : "\nresult.show(5)");
  }
}
