package catalystbench.course.findings;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Storage;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Work that is done once, set against what it saves on each query. Times are in nanoseconds.
 *
 * @param clear whether the interval shows that a query is faster afterwards
 * @param warm whether the files were in the page cache
 */
public record BreakEven(
    Investment investment, double once, double before, double after, boolean clear, boolean warm) {
  /** Each with the cases that time it, the query without it, and the query with it. */
  public enum Investment {
    CACHING("Caching", "filling the cache", "views/fill-cache", "views/rescan", "views/cached"),
    PARTITIONING(
        "Partitioning",
        "writing the partitioned copy",
        "partition/write",
        "pushdown/no-statistics",
        "partition/one-zone");

    private final String title;
    private final String work;
    private final String once;
    private final String before;
    private final String after;

    Investment(String title, String work, String once, String before, String after) {
      this.work = work;
      this.title = title;
      this.once = once;
      this.before = before;
      this.after = after;
    }

    public String title() {
      return title;
    }

    public List<String> cases() {
      return List.of(once, before, after);
    }
  }

  /** Those whose three cases were timed. */
  public static List<BreakEven> of(Findings findings, String spark) {
    List<BreakEven> found = new ArrayList<>();
    for (Investment investment : Investment.values()) {
      List<CaseKey> keys = investment.cases().stream().map(id -> new CaseKey(spark, id)).toList();
      List<Double> nanos =
          keys.stream().flatMap(key -> findings.time(key).stream()).map(Estimate::value).toList();
      if (nanos.size() == keys.size()) {
        found.add(
            new BreakEven(
                investment,
                nanos.get(0),
                nanos.get(1),
                nanos.get(2),
                clearlyFaster(findings, keys.get(1), keys.get(2)),
                findings.run().storage(spark).equals(Storage.WARM)));
      }
    }
    return found;
  }

  /** Where the query's two forms never took turns, their own intervals must lie apart. */
  private static boolean clearlyFaster(Findings findings, CaseKey before, CaseKey after) {
    Optional<Estimate> ratio = findings.times().ratio(before, after);
    if (ratio.isPresent()) {
      return ratio.get().low().orElse(0.0) > 1;
    }
    double slowest = findings.time(after).flatMap(Estimate::high).orElse(Double.POSITIVE_INFINITY);
    return slowest < findings.time(before).flatMap(Estimate::low).orElse(0.0);
  }

  /** After how many queries the two costs meet; none if they never do. */
  public Optional<Long> queries() {
    return after < before
        ? Optional.of((long) Math.ceil(once / (before - after)))
        : Optional.empty();
  }

  /** The same, but none unless a query is clearly faster afterwards. */
  public Optional<Long> clearQueries() {
    return clear ? queries() : Optional.empty();
  }

  /** Such as "Caching pays after 4 queries". */
  public String finding() {
    String pays = clear ? " pays after " : " may pay after ";
    return investment.title()
        + queries()
            .map(count -> pays + Text.count(count, "query", "queries"))
            .orElse(
                " does not pay for this one narrow query"
                    + (warm ? " on files that are already in memory" : ""));
  }

  /** The finding as a clause that says what is set against what. */
  String balance() {
    return clearQueries()
        .map(
            count ->
                "%s pays for itself after %s"
                    .formatted(investment.work, Text.count(count, "query", "queries")))
        .orElse(StringUtils.uncapitalize(finding()));
  }

  /** The findings within a sentence. */
  public static String findings(List<BreakEven> all, String between) {
    return all.stream()
        .map(each -> StringUtils.uncapitalize(each.finding()))
        .collect(joining(between));
  }

  public String sentence() {
    return "%s: it costs %s, and a query then takes %s instead of %s%s"
        .formatted(
            finding(),
            Text.millis(once),
            Text.millis(after),
            Text.millis(before),
            clear || queries().isEmpty() ? "." : ", which is no clear difference.");
  }
}
