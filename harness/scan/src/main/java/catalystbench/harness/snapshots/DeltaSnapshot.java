package catalystbench.harness.snapshots;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FieldNames;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.predictions.Predictor;
import catalystbench.harness.predictions.ScanReader;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** A Delta table. Spark's own Parquet reader reads its files. */
final class DeltaSnapshot implements Snapshot {
  /** In its file, a deletion vector lies between its length and its checksum. */
  private static final int FRAME_BYTES = 8;

  private final LiveFiles live;
  private final long version;
  private final StructType schema;
  private final List<String> tracking;
  private final Set<Path> marked = new HashSet<>();
  private final FieldNames names;
  private final DeltaStatistics statistics;
  private final Map<Path, Map<Path, ByteRanges>> vectors = new HashMap<>();
  private final FileTree tree;

  DeltaSnapshot(LiveFiles live) throws IOException {
    DeltaLog log = DeltaLog.open(live);
    String mapping = log.property("delta.columnMapping.mode", "none").toLowerCase(Locale.ROOT);
    this.live = live;
    this.version = log.latest().getVersion();
    this.schema = log.latest().getSchema();
    this.tracking =
        Stream.of("materializedRowIdColumnName", "materializedRowCommitVersionColumnName")
            .map(name -> log.property("delta.rowTracking." + name, ""))
            .filter(
                name ->
                    !name.isEmpty()
                        && Boolean.parseBoolean(log.property("delta.enableRowTracking", "false")))
            .toList();
    DeltaColumns columns = new DeltaColumns(schema, mapping.equals("id"));
    this.names =
        mapping.equals("none")
            ? FieldNames.STORED
            : path ->
                tracking.contains(path.get(0).getName())
                    ? FieldNames.STORED.of(path)
                    : columns.of(path);
    this.statistics = new DeltaStatistics(log, columns);
    List<String> partitionColumns = log.latest().getPartitionColumnNames();
    log.forEachFile(file -> add(file, partitionColumns));
    this.tree = live.tree(partitionColumns);
  }

  private void add(Row file, List<String> partitionColumns) {
    Map<String, String> values = InternalScanFileUtils.getPartitionValues(file);
    Map<String, Optional<String>> partition = new LinkedHashMap<>();
    for (String column : partitionColumns) {
      partition.put(
          column,
          Optional.ofNullable(values.get(DeltaColumns.stored(schema.get(column))))
              .filter(value -> !value.isEmpty()));
    }
    Path path = live.add(InternalScanFileUtils.getAddFileStatus(file).getPath(), partition);
    statistics.add(path, file.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
    DeletionVectorDescriptor vector =
        InternalScanFileUtils.getDeletionVectorDescriptorFromRow(file);
    if (vector != null) {
      marked.add(path.toAbsolutePath().normalize());
    }
    if (vector != null && vector.isOnDisk() && vector.getCardinality() > 0) {
      long start = vector.getOffset().orElse(0);
      vectors.put(
          path,
          Map.of(
              live.shown(vector.getAbsolutePath(live.root().toString())),
              ByteRanges.of(
                  List.of(
                      new ByteRanges.Range(
                          start, start + vector.getSizeInBytes() + FRAME_BYTES)))));
    }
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
    return Optional.of(schema.toJson());
  }

  @Override
  public FieldNames names() {
    return names;
  }

  /** A column that was added after the last write is in no file, so only its name matters. */
  @Override
  public Map<MessageType, Path> schemas(Map<MessageType, Path> ofFiles) {
    Set<String> stored = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    stored.addAll(tree.partitionColumns());
    ofFiles
        .keySet()
        .forEach(file -> file.getFields().forEach(column -> stored.add(column.getName())));
    List<Type> added =
        schema.fieldNames().stream()
            .filter(name -> !stored.contains(name))
            .<Type>map(name -> new GroupType(Type.Repetition.OPTIONAL, name))
            .toList();
    Map<MessageType, Path> all = new LinkedHashMap<>(ofFiles);
    all.put(new MessageType("added", added), live.root());
    return all;
  }

  /** The connector skips files by rules of its own, which are not Kernel's. So it is asked. */
  @Override
  public ScanPlan adapt(ScanPlan plan) {
    return plan.condition().equals(Condition.always())
        ? plan
        : plan.doubting(List.of("Delta may skip further files by its own statistics"));
  }

  /**
   * If any file of a scan has a deletion vector, the connector also reads the columns of row
   * tracking.
   */
  @Override
  public ScanReader reader(ScanPlan plan) {
    List<Field> fields = new ArrayList<>(plan.fields());
    if (!Collections.disjoint(
        marked,
        plan.partitionFilter() instanceof Condition.Chosen chosen ? chosen.opened() : marked)) {
      tracking.forEach(name -> fields.add(new Field(List.of(name), ValueType.integer(64), false)));
    }
    return new Predictor(
        new ScanPlan(
            fields,
            plan.condition(),
            plan.partitionFilter(),
            plan.pushed(),
            plan.ideal(),
            plan.doubts()),
        Map.of(),
        false);
  }

  @Override
  public FileStatistics statistics() {
    return statistics;
  }

  /** The connector loads a file's vector as it opens the file. */
  @Override
  public Map<Path, ByteRanges> deletes(ScanPlan plan, Path file, boolean anyRows) {
    return vectors.getOrDefault(file, Map.of());
  }
}
