package catalystbench.harness.snapshots;

import catalystbench.harness.support.BadInputException;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Opens a Delta table's log with Delta Kernel. */
record DeltaLog(Engine engine, SnapshotImpl latest) {
  /** Under these features a catalog accepts commits before they reach the log's folder. */
  private static final Pattern BY_CATALOG = Pattern.compile("catalogManaged|catalogOwned.*");

  private static final String COORDINATOR = "delta.coordinatedCommits.commitCoordinator-preview";

  /** Refuses a table whose folder does not show its current version. */
  static DeltaLog open(LiveFiles live) {
    Engine engine = DefaultEngine.create(new Configuration());
    SnapshotImpl latest;
    try {
      latest =
          (SnapshotImpl) Table.forPath(engine, live.root().toString()).getLatestSnapshot(engine);
    } catch (KernelException | IllegalArgumentException e) {
      if (BY_CATALOG.matcher(String.valueOf(e.getMessage())).find()) {
        throw managed(live);
      }
      throw e;
    }
    if (latest.getProtocol().getWriterFeatures().stream().anyMatch(BY_CATALOG.asMatchPredicate())
        || latest.getTableProperties().containsKey(COORDINATOR)) {
      throw managed(live);
    }
    return new DeltaLog(engine, latest);
  }

  private static BadInputException managed(LiveFiles live) {
    return live.refusal(
        "is catalog-managed: a catalog holds its newest commits, so its folder alone may show an old version. Give a copy that was written through that catalog, as by CREATE TABLE … AS SELECT");
  }

  /** The same refusal, for a table that only Spark's connector will read. */
  static void checkCurrent(LiveFiles live) {
    try {
      open(live);
    } catch (KernelException | IllegalArgumentException | UnsupportedOperationException e) {
      // The connector reads features that Kernel does not, and names its own errors.
    }
  }

  /** Each live file, with its statistics. */
  void forEachFile(Consumer<Row> action) throws IOException {
    try (CloseableIterator<FilteredColumnarBatch> batches =
        ((ScanImpl) latest.getScanBuilder().build()).getScanFiles(engine, true)) {
      while (batches.hasNext()) {
        batches.next().getRows().toInMemoryList().forEach(action);
      }
    }
  }

  String property(String name, String otherwise) {
    return latest.getTableProperties().getOrDefault(name, otherwise);
  }
}
