package catalystbench.course.claims;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claim.Kind;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.support.Text;
import catalystbench.protocol.Reply;
import java.util.List;

/** What the course says about partition pruning. */
final class PartitionClaims {
  private static final String ONE_ZONE = "partition/one-zone";
  private static final String WRITE = "partition/write";
  private static final List<String> SAME_QUERY =
      List.of(ONE_ZONE, "pushdown/no-statistics", "pushdown/statistics", "pushdown/sorted");

  static final List<Claim> ALL =
      List.of(
          Claim.of(
              "partition.directories",
              Kind.EXACT_ON_FIRST_MONTH,
              "Partitioning by zone makes one directory for each zone",
              "partition/all-zones",
              seen ->
                  Outcome.exact(
                      directories(seen.course().whole("partition.directories")),
                      directories(seen.directories()))),
          Claim.of(
              "partition.in-plan",
              Kind.RULE,
              "The filter becomes a partition filter, nothing is pushed, and one directory is read",
              ONE_ZONE,
              PartitionClaims::inPlan),
          Claim.of(
              "partition.location",
              Kind.RULE,
              "The scan's location in the plan names the zone's directory",
              ONE_ZONE,
              PartitionClaims::location),
          Claim.of(
              "partition.rows",
              Kind.EXACT_ON_FIRST_MONTH,
              "Only the zone's rows are read",
              ONE_ZONE,
              seen ->
                  Outcome.exact(
                      seen.courseFall("month.rows", "month.zone_rows", "rows"),
                      CaseEvidence.fall(seen.control().rowsScanned(), seen.rowsScanned(), "rows"))),
          Claim.of(
                  "partition.bytes",
                  Kind.RATIO,
                  "Reading one directory takes fewer bytes than reading all",
                  ONE_ZONE,
                  seen ->
                      Outcome.of(
                              seen.bytes() < seen.control().bytes(),
                              seen.bytesAgainstControl(),
                              "One zone reads as many bytes as all zones, or more.")
                          .courseSays(
                              seen.courseFall(
                                  "partition.all_bytes", "partition.one_bytes", "bytes on disk")))
              .byRule("fewer by any amount; the course counted disk blocks"),
          Claim.of(
                  "partition.time",
                  Kind.RATIO,
                  "Reading one directory is faster than reading all",
                  ONE_ZONE,
                  seen ->
                      Outcome.faster(seen)
                          .adding(
                              seen.other(WRITE).millis().isEmpty()
                                  ? ""
                                  : "; writing the copy takes " + seen.other(WRITE).millis())
                          .courseSays(
                              seen.courseFall("partition.all_ms", "partition.one_ms", "ms")
                                  + "; writing the copy takes "
                                  + Text.count(seen.course().whole("partition.write_ms"))
                                  + " ms"))
              .timing(WRITE)
              .byRule(Outcome.FASTER),
          Claim.of(
                  "partition.same-answer",
                  Kind.RULE,
                  "Every layout gives the same answer",
                  ONE_ZONE,
                  PartitionClaims::sameAnswer)
              .needing(SAME_QUERY.toArray(String[]::new)));

  private PartitionClaims() {}

  private static String directories(long count) {
    return Text.count(count) + (count == 1 ? " directory" : " directories");
  }

  private static Outcome inPlan(CaseEvidence seen) {
    boolean pruned = seen.audit().plans().shape().partitionCalls().contains("=");
    String measured =
        (pruned ? "a" : "no")
            + " partition filter, "
            + seen.pushed()
            + " pushed, "
            + directories(seen.directories());
    return Outcome.of(
        pruned && seen.audit().plans().shape().pushed().isEmpty() && seen.directories() == 1,
        measured,
        "The scan has " + measured + ".");
  }

  private static Outcome location(CaseEvidence seen) {
    boolean directory =
        seen.items(Reply.Observation.LOCATION).stream().anyMatch(name -> name.contains("="));
    return Outcome.of(
        directory,
        directory ? "the zone's directory" : "the table's root",
        "The location stays the table's root; only PartitionFilters shows which directories are read.");
  }

  private static Outcome sameAnswer(CaseEvidence seen) {
    long answers =
        SAME_QUERY.stream()
            .map(id -> seen.other(id).audit().result().checksum())
            .distinct()
            .count();
    String measured = Text.count(answers, "answer") + " from " + SAME_QUERY.size() + " layouts";
    return Outcome.of(answers == 1, measured, "The zone filter gives " + measured + ".");
  }
}
