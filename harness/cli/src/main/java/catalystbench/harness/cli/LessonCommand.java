package catalystbench.harness.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import catalystbench.course.cases.CourseCases;
import catalystbench.course.cases.CourseCatalog;
import catalystbench.course.cases.DataChoice;
import catalystbench.course.lesson.LessonNotebook;
import catalystbench.course.lesson.LessonSteps;
import catalystbench.course.lesson.Step;
import catalystbench.course.lesson.StepResult;
import catalystbench.harness.pipeline.DerivedFiles;
import catalystbench.harness.pipeline.Jobs;
import catalystbench.harness.pipeline.Pipeline;
import catalystbench.harness.pipeline.Selection;
import catalystbench.harness.pipeline.Workspace;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Folders;
import catalystbench.harness.support.MachineLock;
import catalystbench.harness.support.Text;
import catalystbench.harness.text.FolderLesson;
import catalystbench.harness.text.Glossary;
import catalystbench.harness.text.LessonPrinter;
import catalystbench.harness.text.RunSummary;
import catalystbench.harness.timing.Schedule;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.workers.Side;
import catalystbench.protocol.CaseSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lesson",
    description = "Walk through the course, or a folder of your own, step by step.")
final class LessonCommand extends Subcommand {
  /** Enough to show each effect in time, and soon made. */
  private static final long USUAL_ROWS = 1_000_000;

  private static final Set<String> FOR_STORED_RUN =
      Set.of("--run", "--notebook", "--data", "--tlc-url");

  private final List<StepResult> taught = new ArrayList<>();
  private final Glossary glossary = new Glossary();

  @Parameters(
      paramLabel = "TOPIC|FOLDER",
      arity = "0..1",
      description =
          "pruning, pushdown, partition, views or rewrites; or a folder of jobs with titles. Default: all five topics.")
  private @Nullable String topic;

  @Option(
      names = "--run",
      paramLabel = "RUN",
      description = "Take the measurements from this run, such as one of 'run course'.")
  private @Nullable Path stored;

  @Option(
      names = "--notebook",
      paramLabel = "FILE",
      arity = "0..1",
      fallbackValue = "lesson.ipynb",
      description =
          "Write the lesson as a new Jupyter notebook, in place of printing it. Default: lesson.ipynb.")
  private @Nullable Path notebook;

  @Mixin private CaseOptions measured;
  @Mixin private TimingOptions timing;
  @Mixin private SparkOptions spark;
  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    if (topic != null
        && Files.isDirectory(Path.of(topic))
        && (topic.contains("/") || !LessonSteps.isTopic(topic))) {
      return Exit.of(teachFolder(Path.of(topic)).passed());
    }
    measured.checkOnlyData(givenOptions());
    List<Step> steps = LessonSteps.of(Optional.ofNullable(topic));
    if (notebook != null
        && (!notebook.toString().endsWith(".ipynb")
            || Files.exists(notebook)
            || !Folders.writable(requireNonNull(notebook.toAbsolutePath().getParent())))) {
      throw new BadInputException(
          "--notebook "
              + notebook
              + (Files.exists(notebook)
                  ? " exists, and may hold your work. Give a new name."
                  : " must end in .ipynb, and lie in a folder that can be written to."));
    }
    Findings findings = stored == null ? measure(steps) : recall(stored, steps);
    return Exit.of(findings.passed());
  }

  private Findings teachFolder(Path jobs) throws IOException {
    if (stored != null || notebook != null) {
      throw new BadInputException(
          "--run and --notebook are for the course's topics. For a folder's text, use 'catalyst-bench render'.");
    }
    Optional<Schedule> schedule = timing.schedule(Schedule.FULL);
    Path folder = output.folder();
    measured.addLesson(jobs);
    try (RunSetup setup =
        measured.setUp(
            terminal(),
            List.of(),
            spark,
            List.of(spark.settings()),
            schedule.isPresent(),
            folder)) {
      List<Side> sides = List.of(spark.side(setup.workspace()));
      Findings findings =
          new Pipeline(setup.workspace(), setup.jobs(sides), sides, folder).run(schedule, Set.of());
      new FolderLesson(findings).print(terminal().out());
      Presentation.finish(findings, folder, output.report(), terminal());
      return findings;
    }
  }

  private Findings recall(Path folder, List<Step> steps) throws IOException {
    for (String name : givenOptions()) {
      if (!FOR_STORED_RUN.contains(name) || (notebook == null && !name.equals("--run"))) {
        throw new BadInputException(
            "--run takes what was measured, so it cannot go with " + name + ".");
      }
    }
    Findings findings = DerivedFiles.readSound(List.of(folder)).get(0);
    if (StepResult.of(steps, findings).isEmpty()) {
      throw new BadInputException(
          folder + " has no case of this lesson. Give a run of 'run course', or leave --run out.");
    }
    introduce(findings);
    teach(steps, findings);
    if (notebook != null) {
      try (Workspace workspace =
          new Workspace(terminal(), measured.data().choice().paths())
              .holding(MachineLock.Use.SHARED)) {
        writeNotebook(
            notebook,
            workspace,
            measured.data().choice(findings.run().environment().firstMonthRows().orElse(0L)),
            findings);
      }
    }
    return findings;
  }

  /** The first step needs no time, so a student can read it while the rest is measured. */
  private Findings measure(List<Step> steps) throws IOException {
    Optional<Schedule> schedule = timing.schedule(Schedule.LESSON);
    Path folder = output.folder();
    DataChoice choice = measured.data().choice(USUAL_ROWS);
    try (Workspace workspace = spark.workspace(terminal(), choice.paths(), schedule.isPresent())) {
      List<Side> sides = List.of(spark.side(workspace));
      List<Step> first = steps.subList(0, notebook == null ? 1 : 0);
      if (!first.isEmpty()) {
        Findings glance =
            new Pipeline(workspace, jobs(workspace, first, choice), sides.get(0))
                .run(Optional.empty(), Set.of());
        introduce(glance);
        teach(first, glance);
        terminal().note("\nMeasuring for the other steps, while you read...");
      }
      Findings findings =
          new Pipeline(workspace, jobs(workspace, steps, choice), sides, folder)
              .run(schedule, Set.of());
      teach(steps.subList(first.size(), steps.size()), findings);
      if (notebook != null) {
        writeNotebook(notebook, workspace, choice, findings);
      }
      println("");
      Presentation.store(findings, folder, output.report(), terminal());
      return findings;
    }
  }

  private static Jobs jobs(Workspace workspace, List<Step> steps, DataChoice choice)
      throws IOException {
    CourseCatalog catalog = new CourseCatalog(workspace);
    Set<String> runnable =
        catalog.all(null).stream()
            .filter(
                spec -> !workspace.pythons().isEmpty() || !spec.sets().contains(CaseSpec.PYSPARK))
            .map(CaseSpec::id)
            .collect(toSet());
    CourseCases all =
        catalog.select(
            steps.stream().flatMap(step -> step.audited(runnable::contains).stream()).toList(),
            choice);
    List<String> timed =
        steps.stream().flatMap(step -> step.timed(runnable::contains).stream()).toList();
    return Jobs.of(
        all.with(all.cases(), timed.isEmpty() ? List.of() : Selection.of(timed, all.cases())));
  }

  private void introduce(Findings findings) {
    if (notebook == null) {
      new RunSummary(findings).heading().forEach(terminal().out()::println);
      println(
          "\nThe code is PySpark, and F stands for pyspark.sql.functions. The DataFrame trips holds one month of taxi trips.\nA name like trips_sorted holds the same trips, stored in another way.");
    }
  }

  private void teach(List<Step> steps, Findings findings) {
    new RunSummary(findings).warnings().forEach(terminal()::warn);
    List<StepResult> found = StepResult.of(steps, findings);
    taught.addAll(found);
    if (notebook == null) {
      found.forEach(step -> step.print(new LessonPrinter(terminal().out()), glossary));
    }
    if (found.size() < steps.size()) {
      terminal()
          .note(
              "Left out %s, whose case is not in the run or failed its audit. 'run course' has them all."
                  .formatted(Text.count(steps.size() - found.size(), "step")));
    }
  }

  private void writeNotebook(Path file, Workspace workspace, DataChoice choice, Findings findings)
      throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    Files.writeString(
        file,
        LessonNotebook.of(
            taught,
            findings,
            new CourseCatalog(workspace)
                .tables(
                    taught.stream().map(step -> step.audit().key().caseId()).toList(),
                    choice,
                    findings.run())));
    println("Wrote " + file + ". Open it in Jupyter, with a Python that has PySpark.");
  }
}
