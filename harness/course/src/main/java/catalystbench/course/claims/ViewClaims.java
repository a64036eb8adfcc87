package catalystbench.course.claims;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claim.Kind;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.footers.Chunk;
import catalystbench.harness.support.Text;
import catalystbench.protocol.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the course says about temp views. */
final class ViewClaims {
  private static final String DATAFRAME = "views/dataframe";
  private static final String SQL = "views/sql";
  private static final String TOTALS = "%s groups, %s trips, $%s";

  static final List<Claim> ALL =
      List.of(
          Claim.of(
              "views.same-plan",
              Kind.RULE,
              "SQL and the DataFrame API get the same plan; only the column ids differ",
              SQL,
              ViewClaims::samePlan),
          Claim.of(
                  "views.same-time",
                  Kind.RATIO,
                  "SQL and the DataFrame API take the same time",
                  SQL,
                  seen -> Outcome.speedupWithin(seen, 1 / 1.1, 1.1))
              .timing()
              .byRule("within 10% of each other"),
          Claim.of(
              "views.totals",
              Kind.EXACT,
              "The report has the same totals in SQL and in the DataFrame API",
              SQL,
              seen ->
                  Outcome.exact(
                      text(
                          TOTALS,
                          seen.course()
                              .rows("views.totals", List.of("groups", "trips", "dollars"))),
                      Stream.of(seen.control(), seen)
                          .map(ViewClaims::totals)
                          .distinct()
                          .collect(joining(" by the API, but by SQL ")))),
          Claim.of(
              "views.peak",
              Kind.EXACT,
              "The report names the five busiest pairs of zone and hour",
              DATAFRAME,
              seen ->
                  exact(
                      "zone %s at %s: %s, $%s",
                      seen.course().rows("views.peak", List.of("zone", "hour", "trips", "dollars")),
                      seen.rows("peak"))),
          Claim.of(
              "views.mixed",
              Kind.EXACT,
              "A query that mixes SQL and the API finds the zones with the dearest trips",
              "views/mixed",
              seen ->
                  exact(
                      "zone %s: $%s",
                      seen.course().rows("views.mixed", List.of("zone", "dollars")),
                      seen.rows("dearest"))),
          Claim.of(
              "views.register",
              Kind.RULE,
              "Registering a view runs no job and reads no byte",
              "views/register",
              ViewClaims::register),
          Claim.of(
              "views.rescan",
              Kind.RULE,
              "Ten queries on a view scan its files ten times",
              "views/ten-rescans",
              ViewClaims::rescan),
          Claim.of(
              "views.rescan-bytes",
              Kind.RULE,
              "Each query on a view reads the whole of its files",
              "views/rescan",
              ViewClaims::rescanBytes),
          Claim.of(
                  "views.cache",
                  Kind.RULE,
                  "A query on a cached view scans memory and reads no file",
                  "views/cached",
                  ViewClaims::cache)
              .timing("views/fill-cache"),
          Claim.of(
              "views.compose",
              Kind.RULE,
              "A view on a view gives the same totals",
              "views/compose",
              seen ->
                  Outcome.of(
                      totals(seen).equals(totals(seen.control())),
                      totals(seen),
                      "A view on a view gives %s, and the report %s."
                          .formatted(totals(seen), totals(seen.control())))),
          Claim.of(
              "views.global",
              Kind.RULE,
              "A second session sees only the global views",
              "views/global",
              ViewClaims::global),
          Claim.of(
              "views.catalog",
              Kind.RULE,
              "The catalog lists a session's views as temporary, and leaves global ones out",
              "views/catalog",
              ViewClaims::catalog));

  private ViewClaims() {}

  private static Outcome exact(
      String format, List<List<String>> course, List<List<String>> measured) {
    return Outcome.exact(text(format, course), text(format, measured));
  }

  private static String text(String format, List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                row.size() == StringUtils.countMatches(format, "%s")
                    ? format.formatted(row.stream().map(Text::grouped).toArray())
                    : row.toString())
        .collect(joining("; "));
  }

  private static String totals(CaseEvidence seen) {
    return text(TOTALS, seen.rows("totals"));
  }

  private static Outcome samePlan(CaseEvidence seen) {
    boolean same =
        seen.nodes(Reply.Observation.PHYSICAL)
            .equals(seen.control().nodes(Reply.Observation.PHYSICAL));
    boolean sameIds = seen.fact("plan_ids").equals(seen.control().fact("plan_ids"));
    String measured =
        same
            ? "the same plan, with " + (sameIds ? "the same ids" : "other ids")
            : "different plans";
    return Outcome.of(same && !sameIds, measured, "The two routes have " + measured + ".");
  }

  private static Outcome register(CaseEvidence seen) {
    long jobs = seen.count(Reply.Observation.JOBS);
    String measured =
        Text.count(jobs, "job") + ", " + Text.count(seen.audit().reads().requestedBytes(), "byte");
    return Outcome.of(
        jobs == 0 && seen.audit().reads().requestedBytes() == 0,
        measured,
        "Registering a view costs " + measured + ".");
  }

  private static Outcome rescan(CaseEvidence ten) {
    long scans = ten.count(Reply.Observation.FILE_SCANS);
    String measured =
        Text.count(scans, "file scan")
            + ", "
            + Text.count(ten.bytes())
            + " bytes against "
            + Text.count(ten.control().bytes());
    return Outcome.of(
        scans >= 10 && ten.bytes() == 10 * ten.control().bytes(),
        measured,
        "Ten queries take " + measured + " for one.");
  }

  private static Outcome rescanBytes(CaseEvidence seen) {
    long all = seen.chunks().stream().mapToLong(Chunk::bytes).sum();
    return Outcome.of(
            seen.bytes() == all && all > 0,
            Text.count(seen.bytes()) + " of " + Text.count(all, "byte"),
            "A query on a view reads only the columns that it needs, here %s of the bytes."
                .formatted(Text.percent(seen.bytes(), all)))
        .courseSays("%s MB for each query".formatted(seen.course().whole("views.file_megabytes")));
  }

  private static Outcome cache(CaseEvidence seen) {
    boolean inMemory = !seen.nodes("executed", "InMemoryTableScan").isEmpty();
    String measured =
        (inMemory ? "an" : "no")
            + " in-memory scan, "
            + Text.count(seen.audit().reads().filesOpened(), "file")
            + " opened";
    return Outcome.of(
        inMemory && seen.audit().reads().filesOpened() == 0,
        measured,
        "After caching there is " + measured + ".");
  }

  private static Outcome global(CaseEvidence seen) {
    boolean answers =
        seen.audit().result().checksum().equals(seen.control().audit().result().checksum());
    String measured =
        "the global view gives %s answer, the plain one is %s"
            .formatted(answers ? "the same" : "another", seen.fact("plain_view").text());
    return Outcome.of(
        answers && seen.fact("plain_view").text().equals("not found"),
        measured,
        "In a second session " + measured + ".");
  }

  private static Outcome catalog(CaseEvidence seen) {
    String listed =
        seen.rows("listing").stream()
            .map(view -> view.get(0) + (view.contains("true") ? " (temporary)" : ""))
            .collect(joining(", "));
    String columns =
        seen.rows("columns").stream()
            .map(column -> String.join(" ", column))
            .collect(joining(", "));
    return Outcome.of(
        listed.equals("session_trips (temporary)") && columns.matches("\\S+ \\w+"),
        listed + " with " + columns,
        "Of a session view and a global one, the listing has [%s], with the columns [%s]."
            .formatted(listed, columns));
  }
}
