package catalystbench.harness.snapshots;

import static java.util.Objects.requireNonNull;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FieldNames;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.Renaming;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.predictions.ScanReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * An Iceberg table, by iceberg-core. Its partitions are hidden, so every column is in the files.
 */
final class IcebergSnapshot implements Snapshot {
  private final LiveFiles live;
  private final Table table;
  private final Map<Path, DataFile> files = new HashMap<>();
  private final Map<Condition, Map<String, FileScanTask>> planned = new ConcurrentHashMap<>();
  private final IcebergDeletes deletes;
  private final FileTree tree;

  IcebergSnapshot(LiveFiles live) throws IOException {
    this.live = live;
    this.table = load(live);
    this.deletes = new IcebergDeletes(live);
    if (table.currentSnapshot() != null) {
      live.local(table.currentSnapshot().manifestListLocation());
      table
          .currentSnapshot()
          .allManifests(table.io())
          .forEach(manifest -> live.local(manifest.path()));
    }
    try (CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles()) {
      for (FileScanTask task : tasks) {
        if (task.file().format() != FileFormat.PARQUET) {
          throw live.unsupported("files in " + task.file().format());
        }
        files.put(live.add(task.file().location(), Map.of()), task.file());
      }
    }
    this.tree = live.tree(List.of());
  }

  /** Its metadata names every file by an absolute path, so a copy leads back to the original. */
  static Table load(LiveFiles live) throws IOException {
    Table table;
    try {
      table = new HadoopTables(new Configuration()).load(live.root().toString());
    } catch (NoSuchTableException e) {
      throw live.refusal(
          "is kept by a catalog, which alone knows its current state. Give the metadata/*.metadata.json file that the catalog names");
    }
    String metadata =
        table
            .properties()
            .getOrDefault(TableProperties.WRITE_METADATA_LOCATION, table.location() + "/metadata");
    Optional<Path> own = LiveFiles.onThisMachine(metadata);
    if (own.isEmpty()
        || !Files.isSameFile(own.get(), TableFormat.ICEBERG.metadataFolder(live.root()))) {
      throw live.refusal(
          "was copied or moved from %s, and its metadata still names the files there. Give the table that lies there, or make a copy with Iceberg's procedure rewrite_table_path"
              .formatted(table.location()));
    }
    return table;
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

  /** Iceberg finds a field by its id. */
  @Override
  public FieldNames names() {
    return path -> {
      Type field = path.get(path.size() - 1);
      if (field.getId() == null && path.size() == 1) {
        throw live.unsupported(
            "a column that was imported without an id (" + field.getName() + ")");
      }
      return field.getId() == null
          ? Optional.of(field.getName())
          : Optional.ofNullable(table.schema().findField(field.getId().intValue()))
              .map(NestedField::name);
    };
  }

  /** Whatever types and columns a file has, a query sees the table's. */
  @Override
  public Map<MessageType, Path> schemas(Map<MessageType, Path> ofFiles) {
    return Map.of(
        new Renaming(names()).of(ParquetSchemaUtil.convert(table.schema(), "table")), live.root());
  }

  @Override
  public ScanPlan adapt(ScanPlan plan) {
    return plan.doubting(
        plan.condition()
            .tests()
            .filter(
                test ->
                    test.values().isEmpty()
                        && IcebergReader.find(table, test.field().path())
                            .filter(NestedField::isRequired)
                            .isPresent())
            .map(
                test ->
                    "Spark may drop the test for nulls in "
                        + test.field().name()
                        + ", which has none")
            .toList());
  }

  @Override
  public ScanReader reader(ScanPlan plan) {
    return new IcebergReader(this, plan, plan.pushed());
  }

  Table table() {
    return table;
  }

  DataFile listed(Path file) {
    return requireNonNull(files.get(file));
  }

  /** None if Iceberg's planning rules the file out under this filter. */
  Optional<FileScanTask> task(Condition filter, Path file) {
    return Optional.ofNullable(
        planned
            .computeIfAbsent(filter, any -> live.reading(() -> plan(filter)))
            .get(listed(file).location()));
  }

  private Map<String, FileScanTask> plan(Condition filter) throws IOException {
    Map<String, FileScanTask> byLocation = new HashMap<>();
    try (CloseableIterable<FileScanTask> tasks =
        table.newScan().caseSensitive(false).filter(IcebergFilters.pushable(filter)).planFiles()) {
      tasks.forEach(task -> byLocation.put(task.file().location(), task));
    }
    return byLocation;
  }

  @Override
  public FileStatistics statistics() {
    return new IcebergStatistics(this);
  }

  /**
   * Its reader of batches loads deletes with the first rows, and its reader of nested columns as it
   * opens a file.
   */
  @Override
  public Map<Path, ByteRanges> deletes(ScanPlan plan, Path file, boolean anyRows) {
    boolean batches =
        PropertyUtil.propertyAsBoolean(
                table.properties(), TableProperties.PARQUET_VECTORIZATION_ENABLED, true)
            && plan.fields().stream()
                .allMatch(
                    field ->
                        IcebergReader.find(table, field.path().subList(0, 1))
                            .orElseThrow()
                            .type()
                            .isPrimitiveType());
    return batches && !anyRows
        ? Map.of()
        : deletes.read(task(plan.pushed(), file).map(FileScanTask::deletes).orElse(List.of()));
  }
}
