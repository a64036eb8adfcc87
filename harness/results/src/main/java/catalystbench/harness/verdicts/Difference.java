package catalystbench.harness.verdicts;

import static java.util.stream.Collectors.joining;

import catalystbench.core.protocol.Fact;
import catalystbench.core.protocol.Reply;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.ScriptNotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Something exact in which a case differs between two sides. The values are 0 where it is no count.
 *
 * @param detail for a script's answer, schema or error: what it was on each side
 */
public record Difference(Kind kind, long base, long candidate, String detail) {
  public Difference(Kind kind, long base, long candidate) {
    this(kind, base, candidate, "");
  }

  private static Difference of(Kind kind, String base, String candidate) {
    return new Difference(
        kind,
        0,
        0,
        StringUtils.defaultIfEmpty(base, NONE)
            + " -> "
            + StringUtils.defaultIfEmpty(candidate, NONE));
  }

  private static final String NONE = "none";
  private static final double REREAD_SHARE = 0.10;
  private static final long REREAD_BYTES = 64 << 10;

  /** Named as in scans.csv. */
  public enum Kind {
    ANSWER,
    DATA_BYTES,
    OVERHEAD_BYTES,
    SPARK_REPORTED_BYTES,
    FILES_OPENED,
    ROWS_SCANNED,
    ROWS_OUT,
    PLAN,
    /** Data and overhead together. It is listed only where it rises enough to be a regression. */
    REQUESTED_BYTES,
    /** For one execution, as in samples.csv. It is measured, not exact, and is listed from 2%. */
    ALLOCATED_BYTES,
    SCHEMA,
    /** On either side, or both. Nothing else is then compared. */
    ERROR,
    REQUESTS,
    LISTINGS;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static List<Difference> between(ScanResult base, ScanResult candidate, int analysis) {
    Evidence before = base.evidence();
    Evidence after = candidate.evidence();
    List<Difference> found = new ArrayList<>();
    ScriptNotes was = before.script();
    ScriptNotes is = after.script();
    if (was.has(ScriptNotes.ERROR) || is.has(ScriptNotes.ERROR)) {
      return List.of(of(Kind.ERROR, was.text(ScriptNotes.ERROR), is.text(ScriptNotes.ERROR)));
    }
    boolean stable = !was.has(ScriptNotes.UNSTABLE) && !is.has(ScriptNotes.UNSTABLE);
    if (stable
        && !before.answer().equals(after.answer())
        && !is.text(ScriptNotes.AGREES_WITH).equals(before.answer())) {
      found.add(
          is.has(ScriptNotes.SCHEMA)
              ? of(Kind.ANSWER, before.answer(), after.answer())
              : new Difference(Kind.ANSWER, 0, 0));
    }
    if (!was.text(ScriptNotes.SCHEMA).equals(is.text(ScriptNotes.SCHEMA))) {
      found.add(of(Kind.SCHEMA, columnsOnlyIn(was, is), columnsOnlyIn(is, was)));
    }
    Stream.of(
            new Difference(Kind.DATA_BYTES, base.dataBytes(), candidate.dataBytes()),
            new Difference(Kind.OVERHEAD_BYTES, base.overheadBytes(), candidate.overheadBytes()),
            new Difference(Kind.FILES_OPENED, before.filesOpened(), after.filesOpened()),
            new Difference(Kind.ROWS_SCANNED, before.rowsScanned(), after.rowsScanned()),
            new Difference(Kind.ROWS_OUT, before.rowsOut(), after.rowsOut()))
        .filter(difference -> difference.base() != difference.candidate())
        .forEach(found::add);
    before
        .traffic()
        .ifPresent(
            earlier ->
                after
                    .traffic()
                    .ifPresent(
                        later ->
                            Stream.of(
                                    new Difference(
                                        Kind.REQUESTS, earlier.requests(), later.requests()),
                                    new Difference(
                                        Kind.LISTINGS, earlier.listings(), later.listings()))
                                .filter(difference -> difference.base() != difference.candidate())
                                .forEach(found::add)));
    long more = after.requestedBytes() - before.requestedBytes();
    if (analysis >= 2 && more >= REREAD_BYTES && more > REREAD_SHARE * before.requestedBytes()) {
      found.add(
          new Difference(Kind.REQUESTED_BYTES, before.requestedBytes(), after.requestedBytes()));
    }
    if (base.counterFarOff() != candidate.counterFarOff()) {
      found.add(
          new Difference(
              Kind.SPARK_REPORTED_BYTES, before.sparkReportedBytes(), after.sparkReportedBytes()));
    }
    if (!before.plan(Reply.Audit.PHYSICAL).equals(after.plan(Reply.Audit.PHYSICAL))) {
      found.add(new Difference(Kind.PLAN, 0, 0));
    }
    found.removeIf(
        difference ->
            switch (difference.kind()) {
              case ANSWER, SCHEMA, ERROR, PLAN, REQUESTS, LISTINGS -> false;
              case ROWS_OUT -> !stable;
              case DATA_BYTES,
                  OVERHEAD_BYTES,
                  SPARK_REPORTED_BYTES,
                  FILES_OPENED,
                  ROWS_SCANNED,
                  REQUESTED_BYTES,
                  ALLOCATED_BYTES ->
                  !was.observed() || !is.observed();
            });
    return found;
  }

  /** Those that the other side lacks at the same place. */
  private static String columnsOnlyIn(ScriptNotes own, ScriptNotes other) {
    List<List<String>> columns =
        own.rows(ScriptNotes.SCHEMA).map(Fact.Rows::rows).orElse(List.of());
    List<List<String>> others =
        other.rows(ScriptNotes.SCHEMA).map(Fact.Rows::rows).orElse(List.of());
    return IntStream.range(0, columns.size())
        .filter(i -> i >= others.size() || !columns.get(i).equals(others.get(i)))
        .mapToObj(i -> String.join(" ", columns.get(i)))
        .collect(joining(", "));
  }

  /** Whether it alone fails a comparison. */
  public boolean regression() {
    return kind == Kind.ANSWER
        || kind == Kind.SCHEMA
        || kind == Kind.ERROR
        || kind == Kind.REQUESTED_BYTES
        || (kind == Kind.DATA_BYTES && candidate > base);
  }

  public String text() {
    return kind.label()
        + (detail.isEmpty() ? "" : " " + detail)
        + (base == candidate ? "" : " " + base + " -> " + candidate);
  }
}
