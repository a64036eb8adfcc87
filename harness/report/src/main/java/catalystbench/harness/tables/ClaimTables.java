package catalystbench.harness.tables;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Judgement;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Judged claims, as the table and the sentences that every kind of output shows. */
public record ClaimTables(List<Judgement> claims) {
  private static final int TERMINAL_COLUMN = 52;

  public TextTable table() {
    TextTable table = new TextTable("Claim", "Verdict", "The course says", "Measured");
    claims.forEach(
        judged ->
            table.add(
                judged.claim().id(),
                judged.verdict().label(),
                judged.courseValue(),
                judged.measured().isEmpty() ? "not timed" : judged.measured()));
    return table;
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
    List<String> notes = new ArrayList<>();
    claims.stream()
        .filter(judged -> !judged.instead().isEmpty())
        .forEach(judged -> notes.add(judged.claim().id() + ": " + judged.instead()));
    if (claims.stream().anyMatch(judged -> judged.claim().kind() == Claim.Kind.ANALOGUE)) {
      notes.add(
          "holds-on-jvm, not-on-jvm: the course speaks of Python UDFs and these are JVM UDFs, so it is neither confirmed nor refuted.");
    }
    if (has(Judgement.Finding.OTHER_DATA)) {
      notes.add("other-data: the claim is about the course's own files, and these are others.");
    }
    if (has(Judgement.Finding.UNCLEAR)) {
      notes.add(
          "unclear: there is no interval, or it lies on both sides of the claim's limit. More workers narrow it.");
    }
    return notes;
  }

  private boolean has(Judgement.Finding verdict) {
    return claims.stream().anyMatch(judged -> judged.verdict() == verdict);
  }

  public void print(PrintWriter out) {
    if (!claims.isEmpty()) {
      out.println();
      out.println("The course's claims: " + tally());
      table().wrapped(TERMINAL_COLUMN).print(out);
      out.println();
      notes().forEach(note -> out.println(TextTable.printable(note)));
    }
  }
}
