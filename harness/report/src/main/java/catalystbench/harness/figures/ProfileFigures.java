package catalystbench.harness.figures;

import catalystbench.harness.drawing.Figure;
import catalystbench.harness.drawing.FlameGraph;
import catalystbench.harness.text.Headline;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ProfileDiff;
import catalystbench.protocol.Reply;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Where the time of each slower or faster case differs. */
final class ProfileFigures {
  /** A frame with less of the time is too narrow to see. */
  private static final double LEAST_SHARE = 0.015;

  private ProfileFigures() {}

  static List<Figure> of(SideView view) {
    List<Figure> figures = new ArrayList<>();
    for (Change change : view.findings().changes()) {
      if (change.changedInTime()) {
        ProfileDiff.of(view.run(), change)
            .filter(diff -> diff.stacks().findAny().isPresent())
            .ifPresent(diff -> figures.add(figure(view, change, diff)));
      }
    }
    return figures;
  }

  private static Figure figure(SideView view, Change change, ProfileDiff diff) {
    List<String> operator =
        diff.stacks()
            .map(frames -> frames.subList(0, 1))
            .distinct()
            .max(
                Comparator.comparingDouble(
                    path -> Math.abs(millis(diff.candidate(), path) - millis(diff.base(), path))))
            .orElseThrow();
    String time = Headline.time(change.slowdown().orElseThrow().value());
    return new Figure(
        "profile",
        "%s takes %s on Spark %s, with most change in %s"
            .formatted(change.caseId(), time, change.candidate(), operator.get(0)),
        List.of(new FlameGraph("", below(diff, List.of(), LEAST_SHARE * longer(diff, List.of())))),
        "The top row is the work of the plan's operators, and below each are the methods that take its time. A box is as wide as its time on both Sparks together, and gives the change: red takes longer on %s, and blue less. Times are sampled in one untimed execution, and add up over the cores."
            .formatted(change.candidate()),
        view.source(
            "Spark %s and %s on %s".formatted(change.base(), change.candidate(), view.machine())));
  }

  private static List<FlameGraph.Frame> below(
      ProfileDiff diff, List<String> path, double leastMillis) {
    return diff.stacks()
        .filter(frames -> frames.size() > path.size() && starts(frames, path))
        .map(frames -> frames.subList(0, path.size() + 1))
        .distinct()
        .filter(next -> longer(diff, next) >= leastMillis)
        .map(next -> frame(diff, next, leastMillis))
        .sorted(
            Comparator.comparingDouble(
                    (FlameGraph.Frame frame) -> -frame.base() - frame.candidate())
                .thenComparing(FlameGraph.Frame::name))
        .toList();
  }

  private static FlameGraph.Frame frame(ProfileDiff diff, List<String> path, double leastMillis) {
    return new FlameGraph.Frame(
        path.get(path.size() - 1),
        millis(diff.base(), path),
        millis(diff.candidate(), path),
        below(diff, path, leastMillis));
  }

  private static double longer(ProfileDiff diff, List<String> path) {
    return Math.max(millis(diff.base(), path), millis(diff.candidate(), path));
  }

  private static double millis(List<Reply.Profile> passes, List<String> path) {
    return ProfileDiff.mean(passes, ProfileDiff.timeIn(frames -> starts(frames, path))) / 1e6;
  }

  private static boolean starts(List<String> frames, List<String> path) {
    return frames.size() >= path.size() && frames.subList(0, path.size()).equals(path);
  }
}
