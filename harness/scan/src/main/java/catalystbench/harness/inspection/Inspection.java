package catalystbench.harness.inspection;

import catalystbench.core.protocol.Table;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.filters.SelectList;
import catalystbench.harness.filters.TableSchema;
import catalystbench.harness.footers.FileRanges;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.footers.SparkPaths;
import catalystbench.harness.predictions.Prediction;
import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.parquet.schema.MessageType;

/**
 * What a query would read from a table, worked out from the metadata alone.
 *
 * @param where the filter as the user wrote it, or empty
 */
public record Inspection(
    List<Path> roots,
    FileTree tree,
    Inventory inventory,
    List<Field> selected,
    String where,
    ScanPlan plan,
    List<RowGroupFinding> rowGroups) {
  public static Inspection of(List<Path> roots, String select, String where) throws IOException {
    FileTree tree = FileTree.of(roots);
    // Most tables have one schema, and then a plan made for the first file saves a second pass.
    Path first = tree.files().get(0).path();
    MessageType usual = ParquetFile.read(first, ParquetFile::schema);
    Optional<ScanPlan> guess = guess(new TableSchema(Map.of(usual, first), tree), select, where);
    Survey survey = Survey.of(tree, own -> guess.filter(any -> own.equals(usual)));
    TableSchema schema = new TableSchema(survey.inventory().schemas(), tree);
    List<Field> selected = SelectList.parse(select, schema);
    ScanPlan plan = ScanPlan.of(schema, selected, where);
    if (survey.inventory().schemas().size() > 1) {
      survey = Survey.of(tree, any -> Optional.of(plan));
    }
    return new Inspection(
        roots, tree, survey.inventory(), selected, where.strip(), plan, survey.rowGroups());
  }

  private static Optional<ScanPlan> guess(TableSchema schema, String select, String where) {
    try {
      return Optional.of(ScanPlan.of(schema, SelectList.parse(select, schema), where));
    } catch (BadInputException e) {
      // A later file may have the missing column. If none has, the real plan says so.
      return Optional.empty();
    }
  }

  /** If not, the predicted bytes and rows are upper bounds. */
  public boolean exact() {
    return plan.doubts().isEmpty();
  }

  public long sum(ToLongFunction<RowGroupFinding> quantity) {
    return rowGroups.stream().mapToLong(quantity).sum();
  }

  public long predictedBytes() {
    return sum(RowGroupFinding::predictedBytes);
  }

  public long predictedRows() {
    return sum(group -> group.predicted().rows());
  }

  /** Takes the name that results give each file. */
  public Prediction prediction(Function<Path, String> names) {
    FileRanges ranges =
        FileRanges.of(
            rowGroups.stream()
                .flatMap(
                    group ->
                        FileRanges.pieces(
                            names.apply(group.file().path().toAbsolutePath().normalize()),
                            group.predicted().bytes())
                            .stream())
                .toList());
    return new Prediction(
        ranges, ranges, predictedRows(), exact() ? Prediction.Kind.EXACT : Prediction.Kind.BOUND);
  }

  /** The files as Spark is to be given them. */
  public Table table() {
    tree.files().forEach(file -> SparkPaths.check(file.path()));
    Map<String, String> options = new TreeMap<>();
    if (inventory.schemasDiffer()) {
      options.put("mergeSchema", "true");
    }
    boolean partitioned = !tree.partitionColumns().isEmpty();
    if (tree.strays().isEmpty() || (partitioned && roots.size() > 1)) {
      List<String> paths = absolute(roots.stream());
      return new Table(
          partitioned ? paths.stream().map(List::of).toList() : List.of(paths), List.of(), options);
    }
    // Spark would take a stray file for Parquet, and fail.
    if (partitioned) {
      options.put("basePath", absolute(roots.stream()).get(0));
    }
    return new Table(
        List.of(absolute(tree.files().stream().map(FileTree.DataFile::path))), List.of(), options);
  }

  private static List<String> absolute(Stream<Path> paths) {
    return paths.map(path -> path.toAbsolutePath().normalize().toString()).distinct().toList();
  }
}
