package catalystbench.course.claims;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claim.Kind;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.footers.Chunk;
import catalystbench.harness.support.Text;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the course says about predicate pushdown. */
final class PushdownClaims {
  private static final String BARE = "pushdown/no-statistics";

  static final List<Claim> ALL =
      List.of(
          Claim.of(
              "pushdown.in-plan",
              Kind.RULE,
              "The filter on the zone is pushed to the reader, with a test that the zone is not null",
              BARE,
              seen ->
                  Outcome.of(
                      pushes(seen, "IsNotNull", "PULocationID")
                          && pushes(seen, "EqualTo", "PULocationID"),
                      seen.pushed(),
                      "The pushed filters are: " + seen.pushed() + ".")),
          Claim.of(
              "pushdown.no-statistics",
              Kind.EXACT_ON_FIRST_MONTH,
              "The file has a few large row groups, and no statistics",
              "pruning/all-columns",
              PushdownClaims::rowGroups),
          Claim.of(
              "pushdown.rows",
              Kind.EXACT_ON_FIRST_MONTH,
              "The scan reads every row, and the filter then keeps those of the zone",
              BARE,
              seen ->
                  Outcome.exact(
                      kept(
                          seen.course().whole("month.rows"),
                          seen.course().whole("month.zone_rows")),
                      kept(seen.rowsScanned(), seen.audit().result().rows()))),
          Claim.of(
              "pushdown.skips-nothing",
              Kind.RULE,
              "Without statistics, the filter on the zone skips nothing",
              BARE,
              seen ->
                  Outcome.of(
                      seen.bytes() == seen.control().bytes(),
                      seen.bytesAgainstControl(),
                      "The zone filter reads " + share(seen) + ".")),
          Claim.of(
                  "pushdown.same-time",
                  Kind.RATIO,
                  "The query takes about the same time with the filter as without",
                  BARE,
                  seen ->
                      Outcome.speedupWithin(seen, 1 / 1.25, 1.25)
                          .courseSays(
                              seen.courseFall(
                                  "pushdown.unfiltered_ms", "pushdown.filtered_ms", "ms")))
              .timing()
              .byRule("within 25% of each other"),
          Claim.of(
              "pushdown.never-skips",
              Kind.RULE,
              "Without statistics, no filter can skip anything",
              "pushdown/dictionary",
              seen ->
                  Outcome.of(
                      seen.bytes() >= seen.control().bytes(),
                      "for a zone that is not in the file, " + seen.bytesAgainstControl(),
                      "Dictionaries can skip too: a filter on a zone that is in none of them reads %s."
                          .formatted(share(seen)))),
          Claim.of(
              "pushdown.unsorted",
              Kind.RULE,
              "Statistics on unsorted rows save fewer bytes than partitioning does",
              "pushdown/statistics",
              "partition/one-zone",
              (unsorted, partitioned) ->
                  Outcome.of(
                      unsorted.byteRatio() < partitioned.byteRatio(),
                      "the bytes fall by %s with statistics, and by %s with partitions"
                          .formatted(
                              Text.ratio(unsorted.byteRatio()),
                              Text.ratio(partitioned.byteRatio())),
                      "With statistics alone the filter reads %s, and with partitions %s."
                          .formatted(share(unsorted), share(partitioned)))),
          Claim.of(
              "pushdown.sorted",
              Kind.RULE,
              "On sorted rows with statistics, the filter skips data",
              "pushdown/sorted",
              seen ->
                  Outcome.of(
                      seen.bytes() < seen.control().bytes(),
                      seen.bytesAgainstControl(),
                      "On the sorted copy the filter still reads " + share(seen) + ".")),
          Claim.of(
              "pushdown.expression",
              Kind.RULE,
              "A filter on the total is pushed, but one on the truncated hour is not",
              "pushdown/total",
              "pushdown/truncated-hour",
              (total, hour) ->
                  Outcome.of(
                      total.pushesComparison() && !hour.pushesComparison(),
                      "the total is " + state(total) + ", and the hour is " + state(hour),
                      "The test of the total is %s, and that of the truncated hour is %s."
                          .formatted(state(total), state(hour)))),
          Claim.of(
              "pushdown.orders",
              Kind.RULE,
              "The orders query pushes its filters on status and amount",
              "pushdown/orders-shuffled",
              seen ->
                  Outcome.of(
                      pushes(seen, "EqualTo", "status") && pushes(seen, "GreaterThan", "amount"),
                      seen.pushed().replaceAll("IsNotNull\\(\\w+\\), ", ""),
                      "The pushed filters are: " + seen.pushed() + ".")),
          Claim.of(
              "pushdown.clustered",
              Kind.RULE,
              "On orders that are clustered by status, the query reads about 5% of the rows",
              "pushdown/orders-clustered",
              PushdownClaims::clustered));

  private PushdownClaims() {}

  private static boolean pushes(CaseEvidence seen, String test, String column) {
    return seen.audit().plans().shape().pushed().stream()
        .anyMatch(
            filter ->
                filter.test().equals(test)
                    && filter.columns().stream().anyMatch(column::equalsIgnoreCase));
  }

  private static String state(CaseEvidence seen) {
    return seen.pushesComparison() ? "pushed" : "not pushed";
  }

  private static String share(CaseEvidence seen) {
    return Text.percent(seen.bytes(), seen.control().bytes()) + " of the bytes";
  }

  private static String kept(long read, long kept) {
    return Text.count(read) + " rows read, " + Text.count(kept) + " kept";
  }

  /** A row group's rows, once for each. */
  private static Stream<Long> rowsByGroup(CaseEvidence seen) {
    return seen.chunks().stream()
        .collect(toMap(Chunk::rowGroup, Chunk::rows, (one, same) -> one, TreeMap::new))
        .values()
        .stream();
  }

  private static Outcome rowGroups(CaseEvidence seen) {
    return Outcome.exact(
        shape(
            Stream.of(seen.course().text("month.row_groups").split(" ", -1)).map(Long::valueOf),
            false),
        shape(rowsByGroup(seen), seen.run().environment().firstMonthHasStatistics()));
  }

  private static String shape(Stream<Long> rows, boolean statistics) {
    return rows.map(Text::count)
        .collect(
            joining(" + ", "", statistics ? " rows, with statistics" : " rows, no statistics"));
  }

  private static Outcome clustered(CaseEvidence seen) {
    long all = rowsByGroup(seen.control()).mapToLong(Long::longValue).sum();
    String share = Text.percent(seen.rowsScanned(), all);
    return Outcome.of(
        seen.rowsScanned() * 10 <= all,
        "%s of the rows if they are clustered, and %s if they are in random order"
            .formatted(share, Text.percent(seen.control().rowsScanned(), all)),
        "Even on orders clustered by status it reads " + share + " of the rows.");
  }
}
