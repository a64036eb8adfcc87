package catalystbench.harness.tables;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Run;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Difference;
import catalystbench.harness.verdicts.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What two sides differ in, over all cases, in a sentence each. */
public final class Highlights {
  private static final Map<Difference.Kind, String> COUNTS =
      Map.of(
          Difference.Kind.DATA_BYTES,
          "Data bytes",
          Difference.Kind.OVERHEAD_BYTES,
          "Overhead bytes",
          Difference.Kind.REQUESTED_BYTES,
          "Bytes requested in all",
          Difference.Kind.ALLOCATED_BYTES,
          "Bytes allocated",
          Difference.Kind.FILES_OPENED,
          "File opens",
          Difference.Kind.REQUESTS,
          "Requests",
          Difference.Kind.LISTINGS,
          "Listings",
          Difference.Kind.ROWS_SCANNED,
          "Rows scanned",
          Difference.Kind.ROWS_OUT,
          "Rows out");

  private Highlights() {}

  /** Takes the changes of one pairing. */
  public static List<String> of(Findings findings, List<Change> changes) {
    List<String> sentences = new ArrayList<>();
    for (Difference.Kind kind : Difference.Kind.values()) {
      List<Change> affected =
          changes.stream().filter(change -> change.difference(kind).isPresent()).toList();
      if (!affected.isEmpty()) {
        sentences.add(
            sentence(
                findings,
                kind,
                affected,
                " in " + affected.size() + " of " + Text.count(changes.size(), "case")));
      }
    }
    return sentences.isEmpty() ? List.of("Nothing exact differs.") : sentences;
  }

  private static String sentence(
      Findings findings, Difference.Kind kind, List<Change> affected, String where) {
    List<Difference> differences =
        affected.stream().map(change -> change.difference(kind).orElseThrow()).toList();
    Change example = affected.get(0);
    String values =
        ", as from "
            + Text.count(differences.get(0).base())
            + " to "
            + Text.count(differences.get(0).candidate())
            + " for "
            + example.caseId()
            + ".";
    if (kind == Difference.Kind.SPARK_REPORTED_BYTES) {
      boolean breaks =
          findings
              .scan(new CaseKey(example.candidate(), example.caseId()))
              .orElseThrow()
              .counterFarOff();
      return "Spark's own byte counter " + (breaks ? "breaks" : "comes right") + where + values;
    }
    if (kind == Difference.Kind.ERROR) {
      return "One side or both end in an error" + where + ".";
    }
    String subject = COUNTS.get(kind);
    if (subject == null) {
      return "The " + kind.label() + " changes" + where + ".";
    }
    String verb =
        differences.stream().allMatch(each -> each.base() == 2 * each.candidate())
            ? "halve"
            : differences.stream().allMatch(each -> 2 * each.base() == each.candidate())
                ? "double"
                : differences.stream().allMatch(each -> each.candidate() < each.base())
                    ? "fall"
                    : differences.stream().allMatch(each -> each.candidate() > each.base())
                        ? "rise"
                        : "change";
    return subject + " " + verb + where + values;
  }

  /** Such as "12 same, 2 inconclusive"; empty if nothing has a verdict. */
  public static String tally(List<Change> changes) {
    return Stream.of(ChangeVerdict.values())
        .filter(verdict -> changes.stream().anyMatch(change -> change.is(verdict)))
        .map(
            verdict ->
                changes.stream().filter(change -> change.is(verdict)).count()
                    + " "
                    + verdict.label())
        .collect(joining(", "));
  }

  /** What a reader must know before trusting the comparison. */
  public static List<String> caveats(Run run, Comparison comparison) {
    List<String> caveats =
        new ArrayList<>(
            comparison.unlike().stream().sorted().map(Comparison.Unlike::consequence).toList());
    if (comparison.kind() == Comparison.Kind.STORED
        && comparison.unlike().isEmpty()
        && !run.samples().isEmpty()) {
      caveats.add(
          "These runs did not take turns, so a change in the machine's own speed counts as a change. 'compare --spark' rules that out.");
    }
    if (!run.fact("comparison.left_out").isEmpty()) {
      caveats.add(
          "Left out, being in one run only or edited between them:  "
              + run.fact("comparison.left_out")
              + ".");
    }
    return caveats;
  }
}
