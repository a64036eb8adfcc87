package catalystbench.course.claims;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claims;
import catalystbench.harness.claims.Judgement;
import catalystbench.harness.results.Counters;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Migrations;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.results.Sample;
import catalystbench.harness.verdicts.Findings;
import catalystbench.protocol.Fact;
import catalystbench.protocol.PlanShape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each verdict follows the evidence: it is one thing on a real run, and the other on changed
 * evidence.
 */
class RuleClaimsTest {
  private static final String FLIPS =
      """
      pruning.schema         | holds        | pruning/report-columns    | as pruning/all-columns
      pruning.count          | holds        | pruning/count             | as pruning/columns-1
      pruning.smallest       | holds        | pruning/smallest-columns  | as pruning/report-columns
      pruning.wide           | holds        | pruning/orders            | as pruning/orders-all-columns
      pushdown.in-plan       | holds        | pushdown/no-statistics    | as pushdown/no-filter
      pushdown.skips-nothing | holds        | pushdown/no-statistics    | as pushdown/dictionary
      pushdown.never-skips   | fails        | pushdown/dictionary       | as pushdown/no-filter
      pushdown.unsorted      | holds        | pushdown/statistics       | as pushdown/dictionary
      pushdown.sorted        | holds        | pushdown/sorted           | as pushdown/sorted-unfiltered
      pushdown.expression    | holds        | pushdown/truncated-hour   | as pushdown/total
      pushdown.orders        | holds        | pushdown/orders-shuffled  | as pruning/orders-all-columns
      pushdown.clustered     | holds        | pushdown/orders-clustered | as pushdown/orders-shuffled
      partition.in-plan      | holds        | partition/one-zone        | as partition/all-zones
      partition.location     | fails        | partition/one-zone        | location PULocationID=132
      partition.bytes        | holds        | partition/one-zone        | as partition/all-zones
      partition.same-answer  | holds        | pushdown/sorted           | as pushdown/sorted-unfiltered
      views.same-plan        | holds        | views/sql                 | as views/mixed
      views.register         | holds        | views/register            | as views/rescan
      views.rescan           | holds        | views/ten-rescans         | as views/rescan
      views.rescan-bytes     | fails        | views/rescan              | as pruning/all-columns
      views.cache            | holds        | views/cached              | as views/rescan
      views.compose          | holds        | views/compose             | totals groups, trips, dollars; 1, 2, 3.00
      views.global           | holds        | views/global              | plain_view found
      views.catalog          | holds        | views/catalog             | listing name, isTemporary; session_trips, true; shared_trips, true
      rewrites.fold          | holds        | rewrites/fold             | as rewrites/fold-off
      rewrites.fold-product  | fails        | rewrites/fold-product     | optimized Project [(amount * 1.239) AS gross]
      rewrites.combine       | holds        | rewrites/combine          | as rewrites/combine-off
      rewrites.filter-first  | holds        | rewrites/filter-first     | as rewrites/filter-last
      rewrites.cheap-first   | not-on-jvm   | rewrites/udf-first        | as rewrites/cheap-first
      rewrites.udf-pushdown  | holds-on-jvm | rewrites/udf-filter       | as rewrites/built-in-filter
      rewrites.udf-pruning   | holds-on-jvm | rewrites/udf-unused       | as rewrites/udf
      rewrites.rdd           | holds        | rewrites/rdd              | as rewrites/dataframe
      rewrites.broadcast     | holds        | rewrites/broadcast        | as rewrites/broadcast-off
      rewrites.adaptive      | holds        | rewrites/adaptive         | as rewrites/adaptive-off
      """;

  private static Run run;

  @BeforeAll
  static void read() throws IOException {
    run = RunReader.read(Path.of("src/test/resources/every-case"));
  }

  private static Evidence audit(String caseId) {
    return run.evidence().stream()
        .filter(each -> each.key().caseId().equals(caseId))
        .findFirst()
        .orElseThrow();
  }

  /**
   * The change is "as CASE", for that case's evidence, or the name and new text of a fact or plan.
   */
  private static Findings changed(String caseId, String change, List<Sample> samples) {
    String[] parts = change.split(" ", 2);
    Evidence own = audit(caseId);
    Evidence from = parts[0].equals("as") ? audit(parts[1]) : own;
    Map<String, Fact> facts = new HashMap<>(own.notes());
    facts.putAll(from.notes());
    facts.replace(parts[0], Migrations.fact(parts[1]));
    Map<String, List<PlanShape.Node>> stages = new HashMap<>(from.plans().shape().stages());
    stages.replace(
        parts[0],
        List.of(new PlanShape.Node(0, "Project", List.of("*"), List.of("1.239"), parts[1])));
    Evidence edited =
        new Evidence(
            own.key(),
            from.prediction(),
            from.reads(),
            from.result(),
            new Evidence.Plans(
                from.plans().text(),
                new PlanShape(
                    stages,
                    from.plans().shape().scanColumns(),
                    from.plans().shape().pushed(),
                    from.plans().shape().partitionCalls()),
                from.plans().scanColumns(),
                from.plans().pushedFilters(),
                from.plans().partitionFilters()),
            facts,
            Counters.NONE);
    return Findings.of(
        new Run(
            run.environment(),
            run.cases(),
            run.chunks(),
            run.evidence().stream()
                .map(each -> each.key().equals(own.key()) ? edited : each)
                .toList(),
            samples,
            Map.of(),
            List.of(),
            run.course(),
            Map.of()));
  }

  private static Judgement judged(Findings findings, String claim) {
    return Claims.judge(findings).stream()
        .filter(each -> each.claim().id().equals(claim))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = FLIPS)
  void theVerdictFlips(String claim, String verdict, String caseId, String change) {
    List<Judgement> both =
        List.of(judged(Findings.of(run), claim), judged(changed(caseId, change, List.of()), claim));
    assertThat(both.get(0).verdict().label()).as(both.get(0).measured()).isEqualTo(verdict);
    assertThat(both)
        .extracting(each -> each.outcome().holds().orElseThrow())
        .containsExactlyInAnyOrder(true, false);
    assertThat(both).filteredOn(each -> !each.instead().isEmpty()).hasSize(1);
  }

  @Test
  void everyRuleIsAmongThose() {
    assertThat(Claims.ALL)
        .filteredOn(claim -> claim.kind() == Claim.Kind.RULE)
        .allMatch(claim -> FLIPS.contains(claim.id() + " "));
  }

  @Test
  void withoutTimesOnlyTheClaimsAboutTimeAreLeftOpen() {
    List<Judgement> claims = Claims.judge(Findings.of(run));
    assertThat(claims).hasSize(50);
    assertThat(claims)
        .filteredOn(
            each -> each.verdict() == Judgement.Finding.UNCLEAR && each.measured().isEmpty())
        .extracting(each -> each.claim().id())
        .containsExactly(
            "pruning.time",
            "pruning.time-beats-bytes",
            "pushdown.same-time",
            "partition.time",
            "views.same-time",
            "rewrites.codegen",
            "rewrites.udf-time",
            "rewrites.rdd-time");
    assertThat(claims)
        .filteredOn(each -> each.verdict() == Judgement.Finding.OTHER_DATA)
        .filteredOn(each -> !each.measured().equals(each.courseValue()))
        .hasSize(8);
  }

  @ParameterizedTest
  @CsvSource({
    "300 310 305 295, rewrites/codegen, HOLDS",
    "150 151 149 152, rewrites/codegen, FAILS",
    "600 610 605 595, rewrites/codegen, FAILS",
    "190 210 205 195, rewrites/codegen, UNCLEAR",
    "300, rewrites/codegen, UNCLEAR",
    "300 310 305 295, rewrites/codegen-off, UNCLEAR"
  })
  void aRatioIsJudgedByItsIntervalAndOnlyAgainstAControlThatDiffers(
      String controlNanos, String plansOf, Judgement.Finding verdict) {
    List<Sample> samples = new ArrayList<>();
    for (String nanos : controlNanos.split(" ", -1)) {
      int worker = samples.size() + 1;
      samples.add(
          new Sample(
              audit("rewrites/codegen-off").key(),
              worker,
              Sample.Phase.MEASURE,
              1,
              Long.parseLong(nanos)));
      samples.add(
          new Sample(audit("rewrites/codegen").key(), worker, Sample.Phase.MEASURE, 1, 100));
    }
    assertThat(
            judged(changed("rewrites/codegen", "as " + plansOf, samples), "rewrites.codegen")
                .verdict())
        .isEqualTo(verdict);
  }
}
