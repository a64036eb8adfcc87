package catalystbench.harness.queries;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import catalystbench.core.protocol.Script;
import catalystbench.core.protocol.Table;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.footers.SparkPaths;
import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.layouts.Store;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Parallel;
import catalystbench.harness.support.Sha256;
import catalystbench.harness.support.Text;
import catalystbench.harness.workers.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** A file or folder that queries see as a view. It is only read. */
public record SqlTable(String name, Path path, Script.Input input, List<Path> files) {

  private static final String COMPRESSED = "(?i)\\.(gz|bz2|deflate|lz4|snappy|zst)$";
  private static final int FIRST_BYTES = 1 << 20;

  /** Takes what each --table was given. */
  public static List<SqlTable> parse(List<String> options) throws IOException {
    return parse(options, address -> Optional.empty());
  }

  /** Finds the stand-in for an address on an object store. */
  public interface StandIns {
    /** None if the table is to be left out for now. */
    Optional<Path> of(String address) throws IOException;
  }

  /** The addresses among what each --table was given. */
  public static List<String> addresses(List<String> options) {
    return options.stream()
        .map(option -> StringUtils.substringAfter(option, "=").strip())
        .filter(ObjectStore::isAddress)
        .map(ObjectStore::checked)
        .toList();
  }

  public static List<SqlTable> parse(List<String> options, StandIns standIns) throws IOException {
    Map<String, SqlTable> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String option : options) {
      String name = StringUtils.substringBefore(option, "=").strip();
      String path = StringUtils.substringAfter(option, "=");
      if (path.isBlank() || !name.matches("\\w+")) {
        throw new BadInputException(
            "--table "
                + option
                + " is not NAME=PATH, with a name of plain letters, digits and underscores, such as trips=data/trips.");
      }
      // A shell leaves a tilde alone after the equals sign.
      Optional<Path> local =
          ObjectStore.isAddress(path.strip())
              ? standIns.of(ObjectStore.checked(path.strip()))
              : Optional.of(
                  Path.of(
                      path.startsWith("~/")
                          ? System.getProperty("user.home") + path.substring(1)
                          : path));
      if (local.isPresent() && tables.put(name, of(name, local.get())) != null) {
        throw new BadInputException(
            "--table gives the name " + name + " twice. To join files, put them in one folder.");
      }
    }
    return List.copyOf(tables.values());
  }

  public static SqlTable of(String name, Path given) throws IOException {
    if (!Files.exists(given)) {
      throw new BadInputException("--table " + name + ": " + given + " does not exist.");
    }
    Path path = given.toAbsolutePath().normalize();
    SparkPaths.check(path);
    Optional<TableFormat> table = TableFormat.of(path);
    List<Path> files;
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      files =
          all.filter(
                  file ->
                      Files.isRegularFile(file)
                          && (table.isPresent()
                              || Stream.of(path.relativize(file).toString().split("/", -1))
                                  .noneMatch(FileTree::hidden)))
              .limit(FileTree.MAX_FILES + 1)
              .sorted()
              .toList();
    }
    if (files.size() > FileTree.MAX_FILES) {
      throw new BadInputException(
          given
              + " holds more than "
              + Text.count(FileTree.MAX_FILES, "file")
              + ", which is the limit.");
    }
    Map<String, Path> formats = new TreeMap<>();
    for (Path file : files) {
      if (Files.size(file) > 0) {
        formats.putIfAbsent(table.isPresent() ? table.get().source() : format(file), file);
      }
    }
    if (formats.size() != 1) {
      throw new BadInputException(
          given
              + (formats.isEmpty()
                  ? " holds no data."
                  : " mixes formats, as in "
                      + formats.values().stream()
                          .map(file -> path.relativize(file).toString())
                          .collect(joining(" and "))
                      + ". Give a folder of one format."));
    }
    Map.Entry<String, Path> first = formats.entrySet().iterator().next();
    return new SqlTable(
        name,
        path,
        new Script.Input(
            path.toString(),
            first.getKey(),
            options(first.getKey(), first.getValue(), files.size() == 1)),
        files);
  }

  private static String format(Path file) throws IOException {
    return switch (FilenameUtils.getExtension(file.toString().replaceFirst(COMPRESSED, ""))
        .toLowerCase(Locale.ROOT)) {
      case "csv", "tsv" -> "csv";
      case "json", "jsonl", "ndjson" -> "json";
      case "orc" -> "orc";
      default -> {
        if (ParquetFile.startsAsParquet(file)) {
          yield Table.PARQUET;
        } else if (firstLine(file).startsWith("ORC")) {
          yield "orc";
        }
        throw new BadInputException(
            file
                + " is not Parquet or ORC, and its name does not end in .csv, .tsv or .json. Rename it, or move it out of the table.");
      }
    };
  }

  /** CSV is read as spreadsheets write it, and JSON as one object a line or as one document. */
  private static Map<String, String> options(String format, Path file, boolean alone)
      throws IOException {
    if (format.equals("csv")) {
      String header = firstLine(file).replaceAll("\"[^\"]*\"", "");
      return Map.of(
          "header",
          "true",
          "inferSchema",
          "true",
          "multiLine",
          "true",
          "escape",
          "\"",

          // Spark would read later files by position, whatever their headers say.
          "enforceSchema",
          Boolean.toString(alone),
          "mode",
          "FAILFAST",
          "sep",
          Collections.max(
              List.of(",", ";", "\t", "|"),
              Comparator.comparingInt(separator -> StringUtils.countMatches(header, separator))));
    }
    return format.equals("json")
        ? Map.of(
            "mode",
            "FAILFAST",
            "multiLine",
            Boolean.toString(!firstLine(file).matches("|[^\\[{]*\\{.*\\}")))
        : Map.of();
  }

  /** As bytes, since only its punctuation is looked at. Empty where only Spark can unpack it. */
  private static String firstLine(Path file) throws IOException {
    boolean gzip = file.toString().endsWith(".gz");
    if (!gzip && Pattern.compile(COMPRESSED).matcher(file.toString()).find()) {
      return "";
    }
    try (InputStream raw = SparseCopy.open(file);
        InputStream in = gzip ? new GZIPInputStream(raw) : raw) {
      return new String(in.readNBytes(FIRST_BYTES), StandardCharsets.ISO_8859_1)
          .strip()
          .lines()
          .findFirst()
          .orElse("")
          .strip()
          .replace('\u0085', ' ');
    }
  }

  public static Map<String, Script.Input> inputs(List<SqlTable> tables) {
    return tables.stream().collect(toMap(SqlTable::name, SqlTable::input));
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** Such as "trips (parquet, 3 files)". */
  public String label() {
    return name + " (" + input.format() + ", " + Text.count(files.size(), "file") + ")";
  }

  /** Of its name, its partitions and every byte of it; on an object store, of sizes and times. */
  public String sha256() throws IOException {
    return Sha256.of(
        name
            + Parallel.map(
                files,
                file ->
                    path.relativize(file)
                        .resolveSibling(
                            SparseCopy.object(file).isPresent()
                                ? SparseCopy.object(file).get().size()
                                    + "-"
                                    + SparseCopy.object(file).get().modifiedEpochMillis()
                                : Sha256.of(file))));
  }

  /** The same table, with its input under the name that the store gives it. */
  public SqlTable on(Store store) {
    return new SqlTable(
        name, path, new Script.Input(store.offer(path), input.format(), input.options()), files);
  }
}
