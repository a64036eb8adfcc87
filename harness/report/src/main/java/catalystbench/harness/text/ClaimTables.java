package catalystbench.harness.text;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Judgement;
import catalystbench.harness.support.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Judged claims, as the table and the sentences that every kind of output shows. */
public record ClaimTables(List<Judgement> claims) {
  private static final int TERMINAL_COLUMN = 52;

  public TextTable table() {
    TextTable table = new TextTable("Claim", "Verdict", "What is claimed", "Measured");
    for (Judgement judged : claims) {
      String measured =
          judged.measured().isEmpty() ? "not timed" : judged.measured() + rule(judged);
      table.add(judged.claim().id(), judged.verdict().label(), claimed(judged), measured);
    }
    return table;
  }

  private static String claimed(Judgement judged) {
    return judged.claim().statement()
        + judged.courseFigures().map(figures -> ". In the course: " + figures).orElse("");
  }

  /** Whether it is judged by times, which a run on little data cannot show. */
  public static boolean needsTimes(Judgement judged) {
    return judged.claim().kind() == Claim.Kind.RATIO && !judged.claim().timed().isEmpty();
  }

  /** What a ratio was held against, which is seldom the course's own figure. */
  public static String rule(Judgement judged) {
    return judged.claim().rule().isEmpty() ? "" : " (the test: " + judged.claim().rule() + ")";
  }

  /** How the course fares, and then a correction for each claim that needs one. */
  public List<String> inWords(boolean tooSmallToTime) {
    if (claims.isEmpty()) {
      return List.of();
    }
    List<Judgement> wrong =
        having(Judgement.Finding.FAILS)
            .filter(judged -> !(tooSmallToTime && needsTimes(judged)))
            .toList();
    long right = having(Judgement.Finding.HOLDS).count();
    long open = claims.size() - right - wrong.size();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Of %s, this run confirms %s%s, and contradicts %s."
            .formatted(
                Text.count(claims.size(), "claim"),
                right,
                open == 0 ? "" : ", cannot settle " + open,
                wrong.isEmpty()
                    ? "none"
                    : wrong.size() + ". A contradiction is a finding, and no fault of the run"));
    for (Judgement judged : wrong) {
      lines.add("Contradicted: " + judged.claim().statement() + ".");
      lines.add("  " + judged.instead());
    }
    return lines;
  }

  /** Such as "40 holds, 3 fails". */
  public String tally() {
    return claims.stream()
        .collect(groupingBy(Judgement::verdict, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .map(count -> count.getKey().label() + " " + count.getValue())
        .collect(joining(", "));
  }

  /** What is true instead of each claim that is not, and what the unusual verdicts mean. */
  public List<String> notes() {
    Stream<Judgement> wrong = claims.stream().filter(judged -> !judged.instead().isEmpty());
    return Stream.concat(wrong.map(ClaimTables::correction), key().stream()).toList();
  }

  private static String correction(Judgement judged) {
    return judged.claim().id() + ": " + judged.instead();
  }

  private List<String> key() {
    List<String> notes = new ArrayList<>();
    if (claims.stream().anyMatch(judged -> judged.claim().kind() == Claim.Kind.ANALOGUE)) {
      notes.add(
          "holds-on-jvm, not-on-jvm: the course speaks of Python UDFs and these are JVM UDFs, so it is neither confirmed nor refuted. --python settles them.");
    }
    if (has(Judgement.Finding.OTHER_DATA)) {
      notes.add("other-data: the claim is about the course's own files, and these are others.");
    }
    if (has(Judgement.Finding.UNCLEAR)) {
      notes.add(
          "unclear: the claim needs a time with an interval, wholly on one side of its limit. Time it, or add --workers.");
    }
    return notes;
  }

  private Stream<Judgement> having(Judgement.Finding verdict) {
    return claims.stream().filter(judged -> judged.verdict() == verdict);
  }

  private boolean has(Judgement.Finding verdict) {
    return having(verdict).findAny().isPresent();
  }

  public void print(PrintWriter out) {
    if (!claims.isEmpty()) {
      out.println();
      out.println("The claims, one by one:");
      table().wrapped(TERMINAL_COLUMN).print(out);
      out.println();
      if (has(Judgement.Finding.FAILS)) {
        out.println("fails: the measurement contradicts the claim. Nothing went wrong in the run.");
      }
      having(Judgement.Finding.NOT_ON_JVM)
          .forEach(judged -> out.println(TextTable.printable(correction(judged))));
      key().forEach(out::println);
    }
  }
}
