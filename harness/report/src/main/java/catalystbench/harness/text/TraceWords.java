package catalystbench.harness.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Bisected;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.Coverage;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a bisection found, in words. */
public final class TraceWords {
  private TraceWords() {}

  /** What follows a count of the cases that have the same release and settings. */
  static String shared(Trace trace, String symptom) {
    if (!trace.mendedIn().isEmpty()) {
      return "changed in %s, and were mended in %s".formatted(trace.firstBad(), trace.mendedIn());
    }
    return trace.settings().isEmpty()
        ? "%s from %s on, and no setting was found for them".formatted(symptom, trace.firstBad())
        : "changed in %s, and need %s".formatted(trace.firstBad(), options(trace));
  }

  /** What {@link #shared} leaves unsaid of one case. */
  static String own(Trace trace) {
    return ((trace.settings().isEmpty() || trace.remains().isEmpty()
                ? ""
                : "With %s, %s, and no setting was found for that. "
                    .formatted(
                        trace.settings().size() == 1 ? "the setting" : "the settings",
                        trace.remains()))
            + trace.notes())
        .strip();
  }

  static String whole(Trace trace) {
    String end =
        !trace.mendedIn().isEmpty()
            ? "was mended in " + trace.mendedIn()
            : trace.settings().isEmpty()
                ? "no setting was found that restores it"
                : (trace.remains().isEmpty() ? "is restored by " : "needs ") + options(trace);
    return "It changed in %s, after %s, and %s. %s"
        .formatted(trace.firstBad(), trace.lastGood(), end, own(trace))
        .strip();
  }

  private static String options(Trace trace) {
    return trace.settings().stream()
        .map(setting -> "--conf " + Text.shellWord(setting))
        .collect(joining(" "));
  }

  /** What the comparison with the fix showed; nothing if none was made. */
  public static List<String> fix(Findings before) {
    Findings after = before.bisected().withFix().orElse(null);
    if (after == null) {
      return List.of();
    } else if (!after.run().complete()) {
      return List.of(
          "The run with " + Bisected.FIX_FILE + " stopped early, so nothing in that is proved.");
    }
    Map<String, Change> earlier =
        before.changes().stream().collect(toMap(Change::caseId, change -> change));
    List<String> mended = new ArrayList<>();
    List<String> left = new ArrayList<>();
    List<String> working = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    List<String> open = new ArrayList<>();
    for (Change now : after.changes()) {
      Change was = earlier.getOrDefault(now.caseId(), now);
      if ((now.fails(false) && !was.fails(false)) || (was.equalAnswers() && !now.equalAnswers())) {
        broken.add(now.caseId());
      } else if (now.worse()) {
        (now.fails(false) ? left : working).add(now.caseId());
        if (was.fails(false) && !now.fails(false)) {
          mended.add(now.caseId());
        }
      } else if (now.uncompared() || new Coverage(after).mismatch(now)) {
        open.add(now.caseId());
      } else if (was.fails(false) || (was.worse() && hasSettings(before, now.caseId()))) {
        mended.add(now.caseId());
      }
    }
    String kind = before.run().environment().hasQueries() ? "job" : "case";
    return List.of(
        Stream.of(
                "Every %s was run again with %s, untimed.".formatted(kind, Bisected.FIX_FILE),
                mended.isEmpty() ? "" : "It mends " + names(mended) + ".",
                broken.isEmpty()
                    ? "It breaks nothing that was compared."
                    : "It breaks " + names(broken) + ".",
                left.isEmpty() ? "" : "Still a regression with it: " + names(left) + ".",
                working.isEmpty()
                    ? ""
                    : "More work than on the base with it: " + names(working) + ".",
                open.isEmpty() ? "" : "Not compared with it: " + names(open) + ".")
            .filter(sentence -> !sentence.isEmpty())
            .collect(joining(" ")));
  }

  /**
   * Work near its threshold comes and goes, so only a setting that was proved for it can mend it.
   */
  private static boolean hasSettings(Findings findings, String caseId) {
    return findings.bisected().of(caseId).filter(trace -> !trace.settings().isEmpty()).isPresent();
  }

  private static String names(List<String> cases) {
    return Text.firstOf(cases, CaseWords.MOST_NAMED);
  }
}
