package catalystbench.harness.predictions;

import catalystbench.harness.footers.ByteRanges;
import java.util.List;
import java.util.Optional;

/**
 * What a scan reads of one row group.
 *
 * @param keptRows the stretches of rows that are read, by position in the row group
 * @param skippedBy what skips it, or part of it
 */
public record RowGroupReading(
    ByteRanges bytes, List<ByteRanges.Range> keptRows, Optional<Mechanism> skippedBy) {

  static RowGroupReading skipped(Optional<Mechanism> mechanism) {
    return new RowGroupReading(ByteRanges.NONE, List.of(), mechanism);
  }

  public long rows() {
    return keptRows.stream().mapToLong(ByteRanges.Range::length).sum();
  }
}
