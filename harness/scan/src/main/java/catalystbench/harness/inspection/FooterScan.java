package catalystbench.harness.inspection;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.footers.FieldNames;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.predictions.Predictor;
import catalystbench.harness.predictions.RowGroupReading;
import catalystbench.harness.predictions.ScanReader;
import catalystbench.harness.snapshots.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.MessageType;

/**
 * One pass over a table's footers: what they hold and, where there is a plan for its schema, what
 * each row group costs.
 */
final class FooterScan {
  /** All that follows from a plan and a schema, whichever file has it. */
  private record Examination(
      ScanPlan plan,
      ScanReader reader,
      Optional<ScanReader> ideal,
      List<Field> tested,
      Predicate<String[]> reads) {}

  private final Optional<Snapshot> snapshot;
  private final Function<MessageType, Optional<ScanPlan>> plans;
  private final Map<MessageType, Optional<Examination>> examinations = new HashMap<>();
  private final FooterSummary inventory = new FooterSummary();
  private final List<RowGroupFinding> rowGroups = new ArrayList<>();

  private FooterScan(Optional<Snapshot> snapshot, Function<MessageType, Optional<ScanPlan>> plans) {
    this.snapshot = snapshot;
    this.plans = plans;
  }

  static FooterScan of(
      FileTree tree, Optional<Snapshot> snapshot, Function<MessageType, Optional<ScanPlan>> plans) {
    return tree.files().parallelStream()
        .collect(
            () -> new FooterScan(snapshot, plans),
            (survey, location) ->
                ParquetFile.read(
                    location.path(), names(snapshot), file -> survey.add(location, file)),
            FooterScan::merge);
  }

  static FieldNames names(Optional<Snapshot> snapshot) {
    return snapshot.map(Snapshot::names).orElse(FieldNames.STORED);
  }

  static ScanReader reader(Optional<Snapshot> snapshot, ScanPlan plan) {
    return snapshot
        .map(table -> table.reader(plan))
        .orElseGet(() -> new Predictor(plan, Map.of(), false));
  }

  FooterSummary inventory() {
    return inventory;
  }

  List<RowGroupFinding> rowGroups() {
    return rowGroups;
  }

  private FooterScan add(FileTree.DataFile location, ParquetFile file) throws IOException {
    Optional<Examination> examination =
        examinations.computeIfAbsent(
            inventory.add(file),
            schema -> plans.apply(schema).map(plan -> examination(plan, schema)));
    if (examination.isPresent()) {
      examine(examination.get(), location, file);
    }
    return this;
  }

  private void merge(FooterScan later) {
    inventory.merge(later.inventory);
    rowGroups.addAll(later.rowGroups);
  }

  private Examination examination(ScanPlan plan, MessageType schema) {
    ScanReader reader = reader(snapshot, plan);
    return new Examination(
        plan,
        reader,
        PushdownBlocker.in(plan, reader, schema).isEmpty()
            ? Optional.empty()
            : Optional.of(reader.unhindered()),
        SkipReasons.pushedTests(plan, reader, schema).stream()
            .map(Condition.Test::field)
            .distinct()
            .toList(),
        plan.reading());
  }

  private void examine(Examination examination, FileTree.DataFile location, ParquetFile file)
      throws IOException {
    List<RowGroupReading> predicted = examination.reader().predict(location, file);
    List<RowGroupReading> ideal =
        examination.ideal().isEmpty()
            ? predicted
            : examination.ideal().get().predict(location, file);
    for (int index = 0; index < predicted.size(); index++) {
      BlockMetaData block = file.rowGroups().get(index);
      Map<Field, ColumnChunkMetaData> chunks = new LinkedHashMap<>();
      Map<Field, ChunkMetadata> metadata = new HashMap<>();
      for (Field field : examination.tested()) {
        ParquetFile.chunk(block, field::covers)
            .ifPresent(
                chunk -> {
                  chunks.put(field, chunk);
                  metadata.put(field, ChunkMetadata.of(chunk));
                });
      }
      RowGroupReading reading = predicted.get(index);
      rowGroups.add(
          new RowGroupFinding(
              location,
              index,
              block.getRowCount(),
              block.getCompressedSize(),
              block.getColumns().stream()
                  .filter(chunk -> examination.reads().test(chunk.getPath().toArray()))
                  .mapToLong(ColumnChunkMetaData::getTotalSize)
                  .sum(),
              reading,
              Math.min(reading.bytes().bytes(), ideal.get(index).bytes().bytes()),
              Map.copyOf(metadata),
              SkipReasons.of(
                      examination.plan(),
                      block,
                      reading,
                      chunks,
                      examination.reader() instanceof Predictor)
                  .intern()));
    }
  }
}
