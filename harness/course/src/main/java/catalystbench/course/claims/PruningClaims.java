package catalystbench.course.claims;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claim.Kind;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.support.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the course says about column pruning. */
final class PruningClaims {
  private static final String REPORT = "pruning/report-columns";

  static final List<Claim> ALL =
      List.of(
          Claim.of(
              "pruning.schema",
              Kind.RULE,
              "Selecting three columns makes the scan ask for only those three",
              REPORT,
              seen ->
                  Outcome.of(
                      seen.columns().size() == 3 && seen.control().columns().size() > 3,
                      "the scan asks for %s of %s columns"
                          .formatted(seen.columns().size(), seen.control().columns().size()),
                      "The scan asks for %s of %s columns."
                          .formatted(seen.columns().size(), seen.control().columns().size()))),
          Claim.of(
              "pruning.bytes",
              Kind.EXACT_ON_FIRST_MONTH,
              "Those three columns hold only a part of the file's bytes",
              REPORT,
              PruningClaims::bytes),
          Claim.of(
                  "pruning.time",
                  Kind.RATIO,
                  "Reading three columns is faster than reading all",
                  REPORT,
                  seen ->
                      Outcome.faster(seen)
                          .courseSays(seen.courseFall("pruning.all_ms", "pruning.report_ms", "ms")))
              .timing()
              .byRule(Outcome.FASTER),
          Claim.of(
                  "pruning.time-beats-bytes",
                  Kind.RATIO,
                  "The time falls by a greater factor than the bytes do",
                  REPORT,
                  seen ->
                      Outcome.speedupWithin(seen, seen.byteRatio(), Double.POSITIVE_INFINITY)
                          .adding("; the bytes fall by " + Text.ratio(seen.byteRatio())))
              .timing()
              .byRule("a speedup above the byte ratio"),
          Claim.of(
              "pruning.count",
              Kind.RULE,
              "A count reads no column",
              "pruning/count",
              seen ->
                  Outcome.of(
                      seen.bytes() == 0,
                      Text.count(seen.bytes(), "byte") + " of column data",
                      "A count reads " + Text.count(seen.bytes(), "byte") + " of column data.")),
          Claim.of(
              "pruning.smallest",
              Kind.RULE,
              "The three smallest columns save far more bytes than pickup time, zone and total do",
              "pruning/smallest-columns",
              REPORT,
              (smallest, report) ->
                  Outcome.of(
                      smallest.byteRatio() >= 2 * report.byteRatio(),
                      "the bytes fall by %s for the smallest three, and by %s for those"
                          .formatted(
                              Text.ratio(smallest.byteRatio()), Text.ratio(report.byteRatio())),
                      "The three smallest columns hold %s of the report columns' bytes, which is more than half."
                          .formatted(Text.percent(smallest.bytes(), report.bytes())))),
          Claim.of(
              "pruning.wide",
              Kind.RULE,
              "The orders query reads 5 of 100 columns, which saves at least 80% of the bytes",
              "pruning/orders",
              PruningClaims::wide));

  private PruningClaims() {}

  private static Outcome bytes(CaseEvidence seen) {
    Map<String, Long> read = seen.bytesByColumn();
    return Outcome.exact(
        seen.courseFall("pruning.all_bytes", "pruning.report_bytes", "bytes")
            + parts(
                Stream.of("pickup", "zone", "total")
                    .map(column -> seen.course().whole("pruning." + column + "_bytes"))),
        seen.bytesAgainstControl()
            + parts(
                Stream.of(seen.run().info(REPORT).columns().split(", ", -1))
                    .map(column -> read.getOrDefault(column, 0L))));
  }

  private static String parts(Stream<Long> bytes) {
    return bytes
        .map(Text::count)
        .collect(joining(" + ", "; pickup time, zone and total hold ", " bytes"));
  }

  private static Outcome wide(CaseEvidence seen) {
    long all = seen.control().bytes();
    String measured =
        "%s of %s columns, which saves %s of the bytes"
            .formatted(
                seen.columns().size(),
                seen.control().columns().size(),
                Text.percent(all - seen.bytes(), all));
    return Outcome.of(
        seen.columns().size() == 5 && seen.bytes() * 5 <= all,
        measured,
        "The orders query reads " + measured + ".");
  }
}
