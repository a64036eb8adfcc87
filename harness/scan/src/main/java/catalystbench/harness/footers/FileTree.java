package catalystbench.harness.footers;

import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * The files that Spark takes for a table, with the partition values in their folders' names.
 *
 * @param strays files in the folders that are not Parquet, and folders that Spark does not enter
 */
public record FileTree(List<DataFile> files, List<String> partitionColumns, List<Path> strays) {
  public static final int MAX_FILES = 200_000;

  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPE = Pattern.compile("%([0-9A-Fa-f]{2})");

  /**
   * One Parquet file.
   *
   * @param partition its value of each partition column, outermost first; empty where it is null
   */
  public record DataFile(Path path, Map<String, Optional<String>> partition) {}

  public static FileTree of(List<Path> roots) throws IOException {
    List<DataFile> files = new ArrayList<>();
    List<Path> strays = new ArrayList<>();
    for (Path root : roots) {
      int before = files.size();
      if (Files.isDirectory(root)) {
        walk(root, Map.of(), files, strays);
      } else if (Files.isRegularFile(root)) {
        files.add(new DataFile(root, Map.of()));
      } else {
        throw new BadInputException(
            root + (Files.exists(root) ? " is neither a file nor a folder." : " does not exist."));
      }
      if (files.size() == before) {
        throw new BadInputException(
            root
                + " holds no Parquet file. Spark enters only subfolders named column=value; name any other yourself.");
      }
    }
    Set<Path> seen = new HashSet<>();
    files.removeIf(file -> !seen.add(file.path().toAbsolutePath().normalize()));
    return new FileTree(files, partitionColumns(files), strays);
  }

  /** Spark's rule for the markers, checksums and half-copied files that lie beside data. */
  public static boolean hidden(String name) {
    return (name.startsWith("_") && !name.contains("="))
        || name.startsWith(".")
        || name.endsWith("._COPYING_");
  }

  private static void walk(
      Path folder, Map<String, Optional<String>> partition, List<DataFile> files, List<Path> strays)
      throws IOException {
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children = listing.filter(child -> !hidden(child.getFileName().toString())).sorted().toList();
    }
    for (Path child : children) {
      String name = child.getFileName().toString();
      int equals = name.indexOf('=');
      if (Files.isDirectory(child) && equals > 0) {
        walk(
            child,
            descend(partition, child, name.substring(0, equals), name.substring(equals + 1)),
            files,
            strays);
      } else if (Files.isRegularFile(child)
          && (FilenameUtils.isExtension(name, "parquet") || ParquetFile.startsAsParquet(child))) {
        files.add(new DataFile(child, partition));
      } else {
        strays.add(child);
      }
      if (files.size() > MAX_FILES) {
        throw new BadInputException(
            "There are more than "
                + Text.count(MAX_FILES)
                + " files, which is the limit. Name a subfolder.");
      }
    }
  }

  private static Map<String, Optional<String>> descend(
      Map<String, Optional<String>> outer, Path folder, String column, String value) {
    if (value.isEmpty() || outer.containsKey(unescape(column))) {
      throw new BadInputException(
          "Spark refuses the partition folder "
              + folder
              + ": it has no value, or repeats a column.");
    }
    Map<String, Optional<String>> inner = new LinkedHashMap<>(outer);
    inner.put(
        unescape(column),
        value.equals(NULL_PARTITION) ? Optional.empty() : Optional.of(unescape(value)));
    return inner;
  }

  /** Hive's escapes stand for single characters, not for UTF-8 bytes, and a plus sign is a plus. */
  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
  }

  private static List<String> partitionColumns(List<DataFile> files) {
    List<String> columns = List.copyOf(files.get(0).partition().keySet());
    for (DataFile file : files) {
      if (!List.copyOf(file.partition().keySet()).equals(columns)) {
        throw new BadInputException(
            files.get(0).path()
                + " and "
                + file.path()
                + " lie under different partition columns, "
                + columns
                + " and "
                + file.partition().keySet()
                + ", so they are not one table. Name a folder that holds one.");
      }
    }
    return columns;
  }
}
