package catalystbench.harness.verdicts;

import catalystbench.core.protocol.Reply;
import catalystbench.harness.results.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Something exact in which a case differs between two sides. The values are 0 where it is no count.
 */
public record Difference(Kind kind, long base, long candidate) {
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
    ALLOCATED_BYTES;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static List<Difference> between(ScanResult base, ScanResult candidate, int analysis) {
    Evidence before = base.evidence();
    Evidence after = candidate.evidence();
    List<Difference> found = new ArrayList<>();
    if (!before.answer().equals(after.answer())) {
      found.add(new Difference(Kind.ANSWER, 0, 0));
    }
    Stream.of(
            new Difference(Kind.DATA_BYTES, base.dataBytes(), candidate.dataBytes()),
            new Difference(Kind.OVERHEAD_BYTES, base.overheadBytes(), candidate.overheadBytes()),
            new Difference(Kind.FILES_OPENED, before.filesOpened(), after.filesOpened()),
            new Difference(Kind.ROWS_SCANNED, before.rowsScanned(), after.rowsScanned()),
            new Difference(Kind.ROWS_OUT, before.rowsOut(), after.rowsOut()))
        .filter(difference -> difference.base() != difference.candidate())
        .forEach(found::add);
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
    return found;
  }

  boolean regression() {
    return kind == Kind.ANSWER
        || kind == Kind.REQUESTED_BYTES
        || (kind == Kind.DATA_BYTES && candidate > base);
  }

  public String text() {
    return kind.label() + (base == candidate ? "" : " " + base + " -> " + candidate);
  }
}
