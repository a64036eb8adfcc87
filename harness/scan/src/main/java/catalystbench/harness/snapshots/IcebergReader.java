package catalystbench.harness.snapshots;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.predictions.Mechanism;
import catalystbench.harness.predictions.RowGroupReading;
import catalystbench.harness.predictions.ScanReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.parquet.ParquetBloomRowGroupFilter;
import org.apache.iceberg.parquet.ParquetDictionaryRowGroupFilter;
import org.apache.iceberg.parquet.ParquetMetricsRowGroupFilter;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;

/**
 * Iceberg's own reader. It tests timestamps without a zone and long IN lists, but uses no page
 * index.
 *
 * @param filter what reaches the connector
 */
record IcebergReader(IcebergSnapshot snapshot, ScanPlan plan, Condition filter)
    implements ScanReader {
  /** From 1.12, it fetches a file of up to this size in one request, whatever it needs of it. */
  static final long FETCHED_WHOLE = 1 << 20;

  static Optional<NestedField> find(Table table, List<String> path) {
    return Optional.ofNullable(table.schema().caseInsensitiveFindField(String.join(".", path)));
  }

  @Override
  public boolean tests(Condition part, MessageType schema) {
    return IcebergFilters.of(part).isPresent();
  }

  @Override
  public ScanReader unhindered() {
    return new IcebergReader(snapshot, plan, plan.ideal());
  }

  @Override
  public List<RowGroupReading> predict(FileTree.DataFile location, ParquetFile file) {
    if (plan.condition().equals(Condition.never())) {
      return RowGroupReading.allSkipped(file, Optional.empty());
    }
    FileScanTask task = snapshot.task(filter, location.path()).orElse(null);
    if (task == null) {
      return RowGroupReading.allSkipped(
          file,
          Optional.of(
              inPartition(snapshot.listed(location.path()))
                  ? Mechanism.FILE_STATISTICS
                  : Mechanism.PARTITION));
    }
    MessageType projection = projection(file, task);
    List<RowGroupReading> readings = new ArrayList<>();
    for (BlockMetaData block : file.rowGroups()) {
      Optional<Mechanism> dropped = dropping(file, block, task.residual());
      RowGroupReading needed =
          dropped.isPresent()
              ? RowGroupReading.skipped(dropped)
              : RowGroupReading.whole(
                  block,
                  block.getColumns().stream()
                      .filter(chunk -> projection.containsPath(chunk.getPath().toArray()))
                      .toList());
      readings.add(
          task.file().fileSizeInBytes() > FETCHED_WHOLE
              ? needed
              : new RowGroupReading(
                  RowGroupReading.whole(block, block.getColumns()).bytes(),
                  needed.keptRows(),
                  dropped));
    }
    return readings;
  }

  private boolean inPartition(DataFile file) {
    PartitionSpec spec = requireNonNull(snapshot.table().specs().get(file.specId()));
    return new Evaluator(
            spec.partitionType(),
            Projections.inclusive(spec, false).project(IcebergFilters.pushable(filter)),
            false)
        .eval(file.partition());
  }

  /**
   * The query's fields, and those by which rows of this file are deleted, even if they have since
   * been dropped.
   */
  private MessageType projection(ParquetFile file, FileScanTask task) {
    Set<Integer> ids =
        plan.fields().stream()
            .flatMap(field -> find(snapshot.table(), field.path()).stream())
            .map(NestedField::fieldId)
            .collect(toSet());
    MessageType wanted =
        ParquetSchemaUtil.pruneColumns(
            file.schema(), TypeUtil.select(snapshot.table().schema(), ids));
    Set<Integer> keys =
        task.deletes().stream()
            .filter(delete -> delete.content() == FileContent.EQUALITY_DELETES)
            .flatMap(delete -> delete.equalityFieldIds().stream())
            .collect(toSet());
    return wanted.union(
        new MessageType(
            wanted.getName(),
            file.schema().getFields().stream()
                .filter(
                    column ->
                        keys.contains(column.getId().intValue())
                            && !wanted.containsField(column.getName()))
                .toList()));
  }

  private Optional<Mechanism> dropping(ParquetFile file, BlockMetaData block, Expression rest) {
    Schema schema = snapshot.table().schema();
    if (!new ParquetMetricsRowGroupFilter(schema, rest, false).shouldRead(file.schema(), block)) {
      return Optional.of(Mechanism.STATISTICS);
    }
    if (block.getColumns().stream().allMatch(ParquetFile::decodable)
        && !new ParquetDictionaryRowGroupFilter(schema, rest, false)
            .shouldRead(file.schema(), block, file.reader().getDictionaryReader(block))) {
      return Optional.of(Mechanism.DICTIONARY);
    }
    boolean read =
        new ParquetBloomRowGroupFilter(schema, rest, false)
            .shouldRead(file.schema(), block, file.reader().getBloomFilterDataReader(block));
    return read ? Optional.empty() : Optional.of(Mechanism.BLOOM);
  }
}
