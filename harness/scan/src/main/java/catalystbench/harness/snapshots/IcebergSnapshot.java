package catalystbench.harness.snapshots;

import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.predictions.ScanReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * An Iceberg table, by iceberg-core. Its partitions are hidden, so every column is in the files.
 */
final class IcebergSnapshot implements Snapshot {
  private final LiveFiles live;
  private final Table table;
  private final Map<Path, DataFile> files = new HashMap<>();
  private final FileTree tree;

  IcebergSnapshot(LiveFiles live) throws IOException {
    this.live = live;
    try {
      this.table = new HadoopTables(new Configuration()).load(live.root().toString());
    } catch (NoSuchTableException e) {
      throw live.refusal(
          "is kept by a catalog, which alone knows its current state. Give the metadata/*.metadata.json file that the catalog names");
    }
    if (table.currentSnapshot() != null) {
      live.local(table.currentSnapshot().manifestListLocation());
      table
          .currentSnapshot()
          .allManifests(table.io())
          .forEach(manifest -> live.local(manifest.path()));
    }
    try (CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles()) {
      for (FileScanTask task : tasks) {
        if (!task.deletes().isEmpty()) {
          throw live.unsupported("delete files or deletion vectors, as merge-on-read writes them");
        } else if (task.file().format() != FileFormat.PARQUET) {
          throw live.unsupported("files in " + task.file().format());
        }
        files.put(live.add(task.file().location(), Map.of()), task.file());
      }
    }
    this.tree = live.tree(List.of());
  }

  @Override
  public TableFormat format() {
    return TableFormat.ICEBERG;
  }

  @Override
  public String version() {
    return "snapshot " + table.currentSnapshot().snapshotId();
  }

  @Override
  public FileTree tree() {
    return tree;
  }

  @Override
  public Optional<String> sparkSchema() {
    return Optional.empty();
  }

  @Override
  public ScanPlan adapt(ScanPlan plan, Set<MessageType> schemas) {
    schemas.forEach(
        schema -> schema.getFields().forEach(column -> checkName(column, column.getName())));
    return plan;
  }

  /** Iceberg finds a column by its id. Predictions go by its name, so the two must agree. */
  private void checkName(Type field, String name) {
    if (field.getId() == null
        || !name.equals(table.schema().findColumnName(field.getId().intValue()))) {
      throw live.unsupported(
          "a column that was renamed, dropped or imported without an id (" + name + ")");
    }
    if (!field.isPrimitive() && field.getLogicalTypeAnnotation() == null) {
      field
          .asGroupType()
          .getFields()
          .forEach(child -> checkName(child, name + "." + child.getName()));
    }
  }

  @Override
  public ScanReader reader(ScanPlan plan) {
    return new IcebergReader(table, files, plan);
  }
}
