package catalystbench.harness.verdicts;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.Evidence;
import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Two plans, line by line. */
public record PlanDiff(List<Line> lines) {
  public enum Kind {
    KEPT,
    REMOVED,
    ADDED
  }

  public record Line(Kind kind, String text) {}

  /** What the optimizer did to a case. */
  public static PlanDiff optimizing(Evidence evidence) {
    return of(evidence.plan("analyzed"), evidence.plan("optimized"));
  }

  /** A node that has only moved up or down the tree counts as kept. */
  public static PlanDiff of(String before, String after) {
    List<String> old = before.lines().toList();
    List<String> now = after.lines().toList();
    List<Line> lines = new ArrayList<>();
    int next = 0;
    for (AbstractDelta<String> delta : DiffUtils.diff(nodes(old), nodes(now)).getDeltas()) {
      int from = delta.getTarget().getPosition();
      now.subList(next, from).forEach(text -> lines.add(new Line(Kind.KEPT, text)));
      old.subList(
              delta.getSource().getPosition(),
              delta.getSource().getPosition() + delta.getSource().size())
          .forEach(text -> lines.add(new Line(Kind.REMOVED, text)));
      next = from + delta.getTarget().size();
      now.subList(from, next).forEach(text -> lines.add(new Line(Kind.ADDED, text)));
    }
    now.subList(next, now.size()).forEach(text -> lines.add(new Line(Kind.KEPT, text)));
    return new PlanDiff(lines);
  }

  /** The first plan as it was indented, with the lines that the second lacks marked. */
  public List<Line> before(String plan) {
    List<String> old = plan.lines().toList();
    List<Line> own = lines.stream().filter(line -> line.kind() != Kind.ADDED).toList();
    return IntStream.range(0, own.size())
        .mapToObj(i -> new Line(own.get(i).kind(), old.get(i)))
        .toList();
  }

  /** The lines without the drawing of the tree. */
  public static List<String> nodes(List<String> lines) {
    return lines.stream().map(line -> line.replaceFirst("^[ :+|-]*", "")).toList();
  }

  public String text() {
    return lines.stream()
        .map(
            line ->
                switch (line.kind()) {
                      case KEPT -> "  ";
                      case REMOVED -> "- ";
                      case ADDED -> "+ ";
                    }
                    + line.text()
                    + "\n")
        .collect(joining());
  }
}
