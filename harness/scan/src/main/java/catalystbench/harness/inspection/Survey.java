package catalystbench.harness.inspection;

import static java.util.stream.Collectors.toMap;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ChunkMetadata;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.predictions.Predictor;
import catalystbench.harness.predictions.RowGroupReading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.MessageType;

/**
 * One pass over a table's footers: what they hold and, where there is a plan for its schema, what
 * each row group costs.
 */
record Survey(Inventory inventory, List<RowGroupFinding> rowGroups) {
  static Survey of(FileTree tree, Function<MessageType, Optional<ScanPlan>> plans) {
    return tree.files().parallelStream()
        .collect(
            () -> new Survey(new Inventory(), new ArrayList<>()),
            (survey, location) ->
                ParquetFile.read(location.path(), file -> survey.add(plans, location, file)),
            Survey::merge);
  }

  private Survey add(
      Function<MessageType, Optional<ScanPlan>> plans, FileTree.DataFile location, ParquetFile file)
      throws IOException {
    inventory.add(file);
    Optional<ScanPlan> plan = plans.apply(file.schema());
    if (plan.isPresent()) {
      rowGroups.addAll(examine(plan.get(), location, file));
    }
    return this;
  }

  private void merge(Survey later) {
    inventory.merge(later.inventory);
    rowGroups.addAll(later.rowGroups);
  }

  private static List<RowGroupFinding> examine(
      ScanPlan plan, FileTree.DataFile location, ParquetFile file) throws IOException {
    List<RowGroupReading> predicted = new Predictor(plan, Map.of(), false).predict(location, file);
    List<RowGroupReading> ideal =
        Obstacle.in(plan, file.schema()).isEmpty()
            ? predicted
            : new Predictor(plan, Map.of(), true).predict(location, file);
    List<Field> tested =
        Reasons.pushedTests(plan, file.schema()).stream()
            .map(Condition.Test::field)
            .distinct()
            .toList();
    List<RowGroupFinding> findings = new ArrayList<>();
    for (int index = 0; index < predicted.size(); index++) {
      BlockMetaData block = file.rowGroups().get(index);
      Map<Field, ColumnChunkMetaData> chunks = new LinkedHashMap<>();
      for (Field field : tested) {
        block.getColumns().stream()
            .filter(chunk -> field.covers(chunk.getPath().toArray()))
            .forEach(chunk -> chunks.put(field, chunk));
      }
      RowGroupReading reading = predicted.get(index);
      findings.add(
          new RowGroupFinding(
              location,
              index,
              block.getRowCount(),
              block.getCompressedSize(),
              block.getColumns().stream()
                  .filter(chunk -> plan.reads(chunk.getPath().toArray()))
                  .mapToLong(ColumnChunkMetaData::getTotalSize)
                  .sum(),
              reading,
              Math.min(reading.bytes().bytes(), ideal.get(index).bytes().bytes()),
              Map.copyOf(
                  chunks.entrySet().stream()
                      .collect(
                          toMap(Map.Entry::getKey, chunk -> ChunkMetadata.of(chunk.getValue())))),
              Reasons.of(plan, block, reading, chunks).intern()));
    }
    return findings;
  }
}
