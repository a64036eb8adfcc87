package catalystbench.harness.snapshots;

import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FieldNames;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.predictions.ScanReader;
import catalystbench.harness.support.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.schema.MessageType;

/** The current state of a table whose metadata says which files are live. */
public sealed interface Snapshot permits DeltaSnapshot, IcebergSnapshot {
  /** None if the paths are plain files and folders. */
  static Optional<Snapshot> at(List<Path> roots) {
    for (Path root : roots) {
      Optional<TableFormat> format = TableFormat.of(root);
      if (format.isPresent()) {
        if (roots.size() > 1) {
          throw new BadInputException(
              root + " is a table of " + format.get().title() + "'s. Give it alone.");
        }
        return Optional.of(read(format.get(), root));
      }
    }
    return Optional.empty();
  }

  /** Refuses a table that Spark, given this path, would read at another state or place. */
  static void checkCurrent(TableFormat format, Path root) {
    LiveFiles files = new LiveFiles(format, root);
    switch (format) {
      case DELTA -> DeltaLog.checkCurrent(files);
      case ICEBERG -> files.reading(() -> IcebergSnapshot.load(files));
    }
  }

  private static Snapshot read(TableFormat format, Path root) {
    LiveFiles files = new LiveFiles(format, root);
    return files.reading(
        () ->
            switch (format) {
              case DELTA -> new DeltaSnapshot(files);
              case ICEBERG -> new IcebergSnapshot(files);
            });
  }

  TableFormat format();

  /** Such as "version 3". */
  String version();

  /** The live files. */
  FileTree tree();

  /** The table's schema in Spark's JSON, if it is kept in that form. */
  Optional<String> sparkSchema();

  FieldNames names();

  /**
   * The schemas in which a query's names are found. Takes those of the files, each with a file that
   * has it.
   */
  Map<MessageType, Path> schemas(Map<MessageType, Path> ofFiles);

  /** Makes a plan for plain Parquet hold for this table. */
  ScanPlan adapt(ScanPlan plan);

  ScanReader reader(ScanPlan plan);

  FileStatistics statistics();

  /**
   * What is read of delete files and deletion vectors for a file that is opened, whether or not any
   * of its rows are read.
   */
  Map<Path, ByteRanges> deletes(ScanPlan plan, Path file, boolean anyRows);
}
