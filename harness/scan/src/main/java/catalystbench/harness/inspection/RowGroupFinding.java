package catalystbench.harness.inspection;

import catalystbench.harness.filters.Field;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.predictions.DataReads;
import catalystbench.harness.predictions.Mechanism;
import catalystbench.harness.predictions.RowGroupReading;
import java.util.Map;

/**
 * One row group under a query.
 *
 * @param totalBytes the compressed size of all its chunks
 * @param columnBytes that of the chunks that the query needs, before any filter
 * @param idealBytes the least that the metadata would let a reader read
 * @param metadata what each column that the filter tests has in this row group
 * @param why why it is skipped or must be read
 */
public record RowGroupFinding(
    FileTree.DataFile file,
    int index,
    long rows,
    long totalBytes,
    long columnBytes,
    RowGroupReading predicted,
    long idealBytes,
    Map<Field, ChunkMetadata> metadata,
    String why) {
  public long predictedBytes() {
    return predicted.bytes().bytes();
  }

  /**
   * Whether its file's footer is read, since neither a directory nor a table rules the file out.
   */
  boolean opened() {
    return predicted
        .skippedBy()
        .filter(why -> why == Mechanism.PARTITION || why == Mechanism.FILE_STATISTICS)
        .isEmpty();
  }

  /** The mechanism's label, or empty. */
  public String skippedBy() {
    return predicted.skippedBy().map(Mechanism::label).orElse("");
  }

  /** The requests in which an object store would deliver the predicted bytes. */
  public long predictedReads() {
    return DataReads.of(predicted.bytes().ranges());
  }
}
