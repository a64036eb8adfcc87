package catalystbench.harness.snapshots;

import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.predictions.ScanReader;
import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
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

  private static Snapshot read(TableFormat format, Path root) {
    LiveFiles files = new LiveFiles(format, root);
    try {
      return switch (format) {
        case DELTA -> new DeltaSnapshot(files);
        case ICEBERG -> new IcebergSnapshot(files);
      };
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw files.refusal(
          "cannot be read: "
              + ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse(""));
    }
  }

  TableFormat format();

  /** Such as "version 3". */
  String version();

  /** The live files. */
  FileTree tree();

  /** The table's schema in Spark's JSON, if it is kept in that form. */
  Optional<String> sparkSchema();

  /**
   * Makes a plan for plain Parquet hold for this table. Takes each distinct schema of its files.
   */
  ScanPlan adapt(ScanPlan plan, Set<MessageType> schemas);

  ScanReader reader(ScanPlan plan);
}
