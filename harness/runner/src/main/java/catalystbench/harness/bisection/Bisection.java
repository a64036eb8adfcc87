package catalystbench.harness.bisection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import catalystbench.harness.pipeline.Jobs;
import catalystbench.harness.pipeline.ObserveStage;
import catalystbench.harness.pipeline.ScriptAudits;
import catalystbench.harness.pipeline.Workspace;
import catalystbench.harness.queries.ObservingWorker;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Bisected;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Trace;
import catalystbench.harness.workers.Launcher;
import catalystbench.harness.workers.MavenSpark;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Traces each case that differs between a good and a bad release to a release, and then to
 * settings.
 */
public final class Bisection {
  /** What the command line supplies. */
  public interface Setup {
    /** A release between the two, set up like the bad one. */
    Side side(String release) throws IOException;

    /** A timed comparison of these cases, as {@code compare} makes it. */
    Findings timed(Side base, Side candidate, List<String> caseIds) throws IOException;

    /** An untimed comparison of every case with the good release, stored in this folder. */
    void untimed(Side candidate, Path folder) throws IOException;
  }

  private final Workspace workspace;
  private final Launcher launcher;
  private final Setup setup;
  private final ObserveStage stage;
  private final Side good;
  private final Side bad;
  private final ReleaseTrials between;
  private final Map<String, Subject> subjects = new LinkedHashMap<>();
  private final Map<String, Trace> traces = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final FixFile fix = new FixFile();

  public Bisection(Workspace workspace, Setup setup, Jobs jobs, Side good, Side bad)
      throws IOException {
    this.workspace = workspace;
    // Hundreds of trials fail, and Spark logs the values that they fail on.
    this.launcher = workspace.launcher().loggingTo(workspace.launcher().scratch().resolve("logs"));
    this.setup = setup;
    this.stage =
        new ObserveStage(
            workspace, jobs, jobs.prepare(good, launcher), launcher, IOConsumer.noop());
    this.good = good;
    this.bad = bad;
    this.between =
        new ReleaseTrials(
            workspace.terminal(), setup, stage, good, id -> requireNonNull(subjects.get(id)));
  }

  /** The cases of an untimed comparison whose times are still to be compared. */
  public static List<String> exactlyAlike(Findings findings) {
    return findings.changes().stream()
        .filter(
            change ->
                Aspect.traceable(change)
                    && Aspect.of(change)
                        .filter(aspect -> aspect.compareTo(Aspect.TIME) < 0)
                        .isEmpty())
        .map(Change::caseId)
        .toList();
  }

  /**
   * Writes bisect.csv as each case is settled, and then the fix with its proof. Returns what a
   * reader must know of the search as a whole.
   *
   * @param exact the untimed comparison of the two, which is stored in the folder
   * @param timed the cases that a timed one found slower or faster
   * @param reducing whether to write reproducers
   */
  public List<String> trace(Findings exact, List<Change> timed, boolean reducing, Path folder)
      throws IOException {
    Trace.write(folder, List.of());
    List<String> releases = releases();
    try (ObservingWorker base = stage.worker(good)) {
      choose(exact, timed, releases.size() > 2, base);
      base.rest();
      findAll(releases, folder);
    } finally {
      subjects.values().forEach(subject -> subject.baseline().close());
    }
    if (reducing) {
      reduce(stage.scripts().orElseThrow(), folder);
    }
    if (!fix.settings().isEmpty()) {
      fix.write(folder, good, bad);
      setup.untimed(
          CandidateSetting.applied(fix.settings(), bad), folder.resolve(Bisected.FIX_RUN));
    }
    boolean allAlike =
        traces.isEmpty() && subjects.values().stream().allMatch(Subject::alikeAtEnds);
    notes.addAll(0, outcome(exact.changes(), allAlike, good.version(), bad.version()));
    return notes;
  }

  static List<String> outcome(List<Change> changes, boolean allAlike, String good, String bad) {
    List<String> untraced =
        changes.stream()
            .filter(
                change ->
                    !Aspect.traceable(change)
                        || (Aspect.of(change).isEmpty() && !change.equalAnswers()))
            .map(Change::caseId)
            .toList();
    if (!untraced.isEmpty()) {
      return List.of(
          "What was accepted or could not be compared is not traced: "
              + Text.firstOf(untraced, 3)
              + ".");
    }
    return allAlike
        ? List.of("Nothing to trace: no case differs between %s and %s.".formatted(good, bad))
        : List.of();
  }

  private List<String> releases() {
    if (good.engine().python().isPresent()) {
      notes.add(
          "Maven has no PySpark, so no release between %s and %s was tried, and any of them may be the first to differ. To narrow it down, give Pythons with closer releases."
              .formatted(good.version(), bad.version()));
      return List.of(good.version(), bad.version());
    }
    return Stream.of(
            List.of(good.version()),
            MavenSpark.releasesBetween(good.version(), bad.version(), workspace.terminal()),
            List.of(bad.version()))
        .flatMap(List::stream)
        .toList();
  }

  /** A case that is equal on both may have changed, and changed back, on any releases between. */
  private void choose(Findings exact, List<Change> timed, boolean anyBetween, ObservingWorker base)
      throws IOException {
    Map<String, Change> chosen = new LinkedHashMap<>();
    exact.changes().stream()
        .filter(
            change ->
                Aspect.of(change).isPresent()
                    || (anyBetween && change.equalAnswers() && Aspect.traceable(change)))
        .forEach(change -> chosen.put(change.caseId(), change));
    timed.forEach(change -> chosen.put(change.caseId(), change));
    stage.writeUpstream(chosen.keySet(), good);
    for (Change change : chosen.values()) {
      subjects.put(
          change.caseId(),
          new Subject(
              Aspect.of(change).orElse(Aspect.RESULT),
              change,
              exact,
              stage.baseline(base, change.caseId())));
    }
  }

  private void findAll(List<String> releases, Path folder) throws IOException {
    try (SettingTrials trials = new SettingTrials(workspace, launcher, stage, bad)) {
      Map<String, Deviation> onBad = new LinkedHashMap<>();
      for (Subject subject : subjects.values()) {
        onBad.put(
            subject.id(),
            subject.aspect() == Aspect.TIME
                ? ReleaseTrials.inTime(subject.change())
                : subject.alikeAtEnds() ? Deviation.NONE : trials.plain(subject));
        if (!subject.alikeAtEnds() && requireNonNull(onBad.get(subject.id())).isNone()) {
          notes.add("The difference in " + subject.id() + " did not show again.");
        }
      }
      Set<String> timed =
          subjects.values().stream()
              .filter(each -> each.aspect() == Aspect.TIME)
              .map(Subject::id)
              .collect(toSet());
      if (!timed.isEmpty()) {
        trials.rest();
      }
      Map<String, List<ReleaseSearch.Step>> steps =
          ReleaseSearch.of(releases, onBad, timed, between);
      List<String> tried =
          releases.stream().filter(each -> between.side(each).isPresent()).toList();
      if (!tried.isEmpty()) {
        notes.add("Between the two, it tried %s.".formatted(String.join(", ", tried)));
      }
      for (Subject subject : subjects.values()) {
        List<ReleaseSearch.Step> own = requireNonNull(steps.get(subject.id()));
        if (!own.isEmpty()) {
          traces.put(subject.id(), settle(subject, new Steps(own), trials));
          Trace.write(folder, traces.values());
        }
      }
    }
  }

  private Trace settle(Subject subject, Steps all, SettingTrials trials) throws IOException {
    // A wrong answer on the way must not hide more bytes or time at its end.
    Steps steps =
        subject.change().fails(false) && subject.aspect() != Aspect.RESULT ? all : all.weightiest();
    if (steps.mended()) {
      return steps.trace(subject.id(), List.of(), bad.settings());
    }
    List<Side> earlier = List.of(between.side(steps.decisive().before()).orElse(good), good);
    List<SettingSearch.Peel> peels =
        subject.aspect() != Aspect.TIME
            ? trials.search(subject, earlier)
            : trials.timed(subject, earlier, side -> asFast(side, subject.id())).stream()
                .map(setting -> new SettingSearch.Peel(List.of(setting), Deviation.NONE))
                .toList();
    if (subject.change().worse()) {
      peels.forEach(peel -> fix.add(subject.id(), peel.settings()));
    }
    Trace trace = steps.trace(subject.id(), peels, bad.settings());
    return subject.aspect() == Aspect.TIME
        ? trace.noting(
            "Only the first %s settings that change its plan are timed."
                .formatted(SettingTrials.MOST_TIMED))
        : trace;
  }

  private boolean asFast(Side side, String id) throws IOException {
    return setup.timed(good, side, List.of(id)).changes().stream()
        .anyMatch(
            change ->
                change.caseId().equals(id)
                    && change.onTime().equals(Optional.of(ChangeVerdict.SAME)));
  }

  private void reduce(ScriptAudits scripts, Path folder) throws IOException {
    try (ObservingWorker base = scripts.copyingWorker(good);
        ObservingWorker candidate = scripts.copyingWorker(bad)) {
      for (Trace trace : List.copyOf(traces.values())) {
        Subject subject = requireNonNull(subjects.get(trace.caseId()));
        if (subject.aspect() == Aspect.RESULT && subject.change().is(ChangeVerdict.REGRESSION)) {
          workspace.terminal().note("Shrinking " + subject.id() + "...");
          traces.put(
              subject.id(),
              trace.noting(Reduction.of(subject, scripts, List.of(base, candidate), folder)));
          Trace.write(folder, traces.values());
        }
      }
    }
  }
}
