package catalystbench.harness.inspection;

import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FileRanges;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.predictions.Prediction;
import catalystbench.harness.snapshots.Snapshot;
import catalystbench.protocol.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What a query would read from a table, worked out from the metadata alone.
 *
 * @param where the filter as the user wrote it, or empty
 * @param snapshot none for plain files
 * @param deletes what is read of the table's delete files and deletion vectors
 * @param unreadable why Spark cannot run the query. If there is any reason, the predictions stand
 *     for nothing
 */
public record Inspection(
    List<Path> roots,
    FileTree tree,
    FooterSummary inventory,
    List<Field> selected,
    String where,
    ScanPlan plan,
    List<RowGroupFinding> rowGroups,
    Optional<Snapshot> snapshot,
    SortedMap<Path, ByteRanges> deletes,
    List<String> unreadable) {

  /** Starts no Spark, so it gives a bound for a condition that is not modelled, or refuses it. */
  public static Inspection of(List<Path> roots, String select, String where) throws IOException {
    return of(roots, select, where, Optimizer.NONE);
  }

  public static Inspection of(List<Path> roots, String select, String where, Optimizer optimizer)
      throws IOException {
    return new InspectionBuilder(roots, select, where, optimizer).inspect();
  }

  public boolean readable() {
    return unreadable.isEmpty();
  }

  /** If not, and the files are readable, the predicted bytes and rows are upper bounds. */
  public boolean exact() {
    return readable() && plan.doubts().isEmpty();
  }

  public long sum(ToLongFunction<RowGroupFinding> quantity) {
    return rowGroups.stream().mapToLong(quantity).sum();
  }

  /** Those of the row groups, and of the deletes. */
  public long predictedBytes() {
    return sum(RowGroupFinding::predictedBytes) + deleteBytes();
  }

  public long deleteBytes() {
    return deletes.values().stream().mapToLong(ByteRanges::bytes).sum();
  }

  /** The requests in which an object store would deliver those. */
  public long predictedReads() {
    return sum(RowGroupFinding::predictedReads)
        + deletes.values().stream().mapToLong(bytes -> bytes.ranges().size()).sum();
  }

  /** Opens one of its files, with the columns named as the query names them. */
  <T> T read(Path file, ParquetFile.Reading<T> reading) {
    return ParquetFile.read(file, FooterScan.names(snapshot), reading);
  }

  /** Those that are scanned, even if they are then found to be deleted. */
  public long predictedRows() {
    return sum(group -> group.predicted().rows());
  }

  /** Takes the name that results give each file. */
  public Prediction prediction(Function<Path, String> names) {
    List<FileRanges.Piece> pieces = new ArrayList<>();
    BiConsumer<Path, ByteRanges> add =
        (file, bytes) ->
            pieces.addAll(FileRanges.pieces(names.apply(file.toAbsolutePath().normalize()), bytes));
    rowGroups.forEach(group -> add.accept(group.file().path(), group.predicted().bytes()));
    deletes.forEach(add);
    FileRanges ranges = FileRanges.of(pieces);
    return new Prediction(
        ranges, ranges, predictedRows(), exact() ? Prediction.Kind.EXACT : Prediction.Kind.BOUND);
  }

  /** The files as Spark is to be given them. */
  public Table table() {
    return SparkTable.of(roots, tree, inventory, snapshot);
  }

  /** The files whose footers Spark reads: all that no directory or table rules out. */
  public long filesOpened() {
    return rowGroups.stream()
        .filter(RowGroupFinding::opened)
        .map(RowGroupFinding::file)
        .distinct()
        .count();
  }

  /**
   * The files for which a Delta or Iceberg table's own metadata has this column's range; none for
   * plain files, or if that cannot be told.
   */
  public Optional<Long> filesWithRange(FooterSummary.Column column) {
    return snapshot
        .map(Snapshot::statistics)
        .map(
            known ->
                tree.files().stream().map(file -> known.has(file.path(), column.path())).toList())
        .filter(all -> all.stream().allMatch(Optional::isPresent))
        .map(all -> all.stream().filter(Optional::orElseThrow).count());
  }

  /** The folders that Spark lists to find the files, whatever the filter. */
  public long folders() {
    return tree.files().stream()
        .flatMap(
            file ->
                Stream.iterate(file.path().getParent(), Objects::nonNull, Path::getParent)
                    .takeWhile(folder -> roots.stream().anyMatch(folder::startsWith)))
        .distinct()
        .count();
  }
}
