package catalystbench.harness.snapshots;

import static java.util.Objects.requireNonNullElse;

import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Gathers the files that a table's metadata names. */
final class LiveFiles {
  private final TableFormat format;
  private final Path given;
  private final List<FileTree.DataFile> files = new ArrayList<>();

  LiveFiles(TableFormat format, Path given) {
    this.format = format;
    this.given = given;
  }

  Path root() {
    return given.toAbsolutePath().normalize();
  }

  /** Returns the file's path, as it is shown. */
  Path add(String location, Map<String, Optional<String>> partition) {
    Path shown = shown(location);
    files.add(new FileTree.DataFile(shown, partition));
    FileTree.checkCount(files.size());
    return shown;
  }

  /** By way of the path that the user gave, where that leads to it. */
  Path shown(String location) {
    Path file = local(location);
    return file.startsWith(root()) ? given.resolve(root().relativize(file)) : file;
  }

  /** Turns whatever a library throws at the table's metadata into a refusal. */
  <T> T reading(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw refusal(
          "cannot be read: "
              + ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse(""));
    }
  }

  /** Refuses one that lies elsewhere, before a library would reach out for it. */
  Path local(String location) {
    return onThisMachine(location)
        .orElseThrow(
            () ->
                refusal(
                    "names %s, which is no file on this machine. It may have been moved, or copied from another store"
                        .formatted(location)));
  }

  static Optional<Path> onThisMachine(String location) {
    URI address = new org.apache.hadoop.fs.Path(location).toUri();
    return Optional.of(Path.of(address.getPath()))
        .filter(
            file ->
                requireNonNullElse(address.getScheme(), "file").equals("file")
                    && Files.exists(file));
  }

  FileTree tree(List<String> partitionColumns) {
    if (files.isEmpty()) {
      throw refusal("has no rows now, so Spark reads nothing");
    }
    return new FileTree(
        files.stream().sorted(Comparator.comparing(FileTree.DataFile::path)).toList(),
        partitionColumns,
        List.of(),
        Map.of(),
        Optional.empty());
  }

  BadInputException unsupported(String feature) {
    return refusal(
        "has %s, for which no prediction is made. 'catalyst-bench run --sql … --table …' measures a query on it"
            .formatted(feature));
  }

  BadInputException refusal(String predicate) {
    return new BadInputException(
        "The "
            + format.title()
            + " table "
            + given
            + " "
            + StringUtils.stripEnd(predicate, ".")
            + ".");
  }
}
