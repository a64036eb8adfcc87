package catalystbench.harness.snapshots;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.predictions.Predictor;
import catalystbench.harness.predictions.ScanReader;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.MessageType;

/** A Delta table, by Delta Kernel. Spark's own Parquet reader reads its files. */
final class DeltaSnapshot implements Snapshot {
  private final long version;
  private final String schema;
  private final FileTree tree;

  DeltaSnapshot(LiveFiles live) throws IOException {
    Engine engine = DefaultEngine.create(new Configuration());
    io.delta.kernel.Snapshot latest =
        Table.forPath(engine, live.root().toString()).getLatestSnapshot(engine);
    if (!latest
        .getTableProperties()
        .getOrDefault("delta.columnMapping.mode", "none")
        .equalsIgnoreCase("none")) {
      throw live.unsupported("column mapping, by which columns are renamed or dropped");
    }
    List<String> partitionColumns = latest.getPartitionColumnNames();
    try (CloseableIterator<FilteredColumnarBatch> batches =
        latest.getScanBuilder().build().getScanFiles(engine)) {
      while (batches.hasNext()) {
        for (Row file : batches.next().getRows().toInMemoryList()) {
          if (InternalScanFileUtils.getDeletionVectorDescriptorFromRow(file) != null) {
            throw live.unsupported("deletion vectors");
          }
          Map<String, String> values = InternalScanFileUtils.getPartitionValues(file);
          Map<String, Optional<String>> partition = new LinkedHashMap<>();
          partitionColumns.forEach(
              column ->
                  partition.put(
                      column,
                      Optional.ofNullable(values.get(column)).filter(value -> !value.isEmpty())));
          live.add(InternalScanFileUtils.getAddFileStatus(file).getPath(), partition);
        }
      }
    }
    this.version = latest.getVersion();
    this.schema = latest.getSchema().toJson();
    this.tree = live.tree(partitionColumns);
  }

  @Override
  public TableFormat format() {
    return TableFormat.DELTA;
  }

  @Override
  public String version() {
    return "version " + version;
  }

  @Override
  public FileTree tree() {
    return tree;
  }

  @Override
  public Optional<String> sparkSchema() {
    return Optional.of(schema);
  }

  /** The connector skips files by rules of its own, which are not Kernel's. So it is asked. */
  @Override
  public ScanPlan adapt(ScanPlan plan, Set<MessageType> schemas) {
    return plan.condition().equals(Condition.always())
        ? plan
        : plan.doubting(List.of("Delta may skip further files by its own statistics"));
  }

  @Override
  public ScanReader reader(ScanPlan plan) {
    return new Predictor(plan, Map.of(), false);
  }
}
