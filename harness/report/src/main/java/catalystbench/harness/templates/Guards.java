package catalystbench.harness.templates;

import catalystbench.harness.formulas.Calculation;
import catalystbench.harness.support.BadInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The requirements and conditional parts of one piece of a template, as it is read from its start.
 */
final class Guards {
  private static final Pattern GUARD = Pattern.compile("(?s)(require|if)[\\s(].*|else|unclear|end");

  /** An {@code if} that has not ended. Its branches are named by the word that starts each. */
  private record Open(
      String place, String taken, Calculation.Verdict verdict, List<String> branches) {
    boolean shown() {
      return branches.get(branches.size() - 1).equals(taken);
    }
  }

  private final Deque<Open> open = new ArrayDeque<>();
  private final List<String> unmet;

  /** Takes what gets a line for each guard that stops the text. */
  Guards(List<String> unmet) {
    this.unmet = unmet;
  }

  static boolean isOne(String formula) {
    return GUARD.matcher(formula).matches();
  }

  /** Whether the text at this point is written. */
  boolean showing() {
    return open.stream().allMatch(Open::shown);
  }

  /** Takes what judges a condition, and throws a clause on what is wrong with the guard. */
  void take(String guard, String place, Function<String, Calculation.Verdict> judge) {
    String word = guard.replaceFirst("(?s)\\W.*", "");
    String condition = guard.substring(word.length()).strip();
    if (word.equals("if")) {
      // Its end must find it, even if its condition is wrong.
      open.push(
          new Open(
              place,
              "",
              new Calculation.Verdict(Optional.empty(), ""),
              new ArrayList<>(List.of(word))));
      Calculation.Verdict verdict = judge.apply(condition);
      open.push(
          new Open(
              place,
              verdict.holds().map(holds -> holds ? "if" : "else").orElse("unclear"),
              verdict,
              open.pop().branches()));
    } else if (word.equals("require")) {
      Calculation.Verdict verdict = judge.apply(condition);
      if (showing() && !verdict.holds().orElse(false)) {
        unmet.add(
            "%sthe text requires %s, and the run %s. With its values, that reads: %s."
                .formatted(
                    place,
                    condition,
                    verdict.holds().isEmpty() ? "leaves that unclear" : "says otherwise",
                    verdict.measured()));
      }
    } else if (open.isEmpty() || open.element().branches().contains(word)) {
      throw new BadInputException("{{%s}} belongs to no {{if}}.".formatted(word));
    } else if (!word.equals("end")) {
      open.element().branches().add(word);
    } else {
      Open ended = open.pop();
      if (showing() && ended.taken().equals("unclear") && !ended.branches().contains("unclear")) {
        unmet.add(
            "%sthe run leaves this condition unclear, so neither text may be true. With its values, it reads: %s. Add a part after {{unclear}}."
                .formatted(ended.place(), ended.verdict().measured()));
      }
    }
  }

  /** A line for each {@code if} that has no end. */
  List<String> unended() {
    return open.stream().map(each -> each.place() + "this {{if}} has no {{end}}.").toList();
  }
}
