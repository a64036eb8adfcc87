package catalystbench.harness.inputs;

import static java.util.stream.Collectors.toMap;

import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.SparkPaths;
import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.layouts.Store;
import catalystbench.harness.snapshots.Snapshot;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Parallel;
import catalystbench.harness.support.Sha256;
import catalystbench.harness.support.Text;
import catalystbench.harness.workers.ObjectStore;
import catalystbench.protocol.Names;
import catalystbench.protocol.Reply;
import catalystbench.protocol.Script;
import catalystbench.protocol.Table;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * A file or folder that jobs see as a table. It is only read.
 *
 * @param listed its files, if it lies on HDFS and so has no local ones
 */
public record SqlTable(
    String name, Path path, Script.Input input, List<Path> files, List<Reply.StoredObject> listed) {

  /** Finds a table that lies on an object store or on HDFS. */
  public interface Remote {
    SqlTable of(String name, String address) throws IOException;
  }

  /** The addresses among what each --table was given. */
  public static List<String> addresses(List<String> options) {
    return options.stream()
        .map(option -> StringUtils.substringAfter(option, "=").strip())
        .filter(address -> !onHdfs(address) && ObjectStore.isAddress(address))
        .map(ObjectStore::checked)
        .toList();
  }

  /** Those on this machine. Takes what each --table was given. */
  public static List<SqlTable> local(List<String> options) throws IOException {
    List<SqlTable> tables = new ArrayList<>();
    for (Map.Entry<String, String> table : parsed(options).entrySet()) {
      String path = table.getValue();
      // A shell leaves a tilde alone after the equals sign.
      if (!isRemote(path)) {
        tables.add(
            of(
                table.getKey(),
                Path.of(
                    path.startsWith("~/")
                        ? System.getProperty("user.home") + path.substring(1)
                        : path)));
      }
    }
    return tables;
  }

  /** The others. */
  public static List<SqlTable> remote(List<String> options, Remote remote) throws IOException {
    List<SqlTable> tables = new ArrayList<>();
    for (Map.Entry<String, String> table : parsed(options).entrySet()) {
      if (isRemote(table.getValue())) {
        tables.add(remote.of(table.getKey(), table.getValue().strip()));
      }
    }
    return tables;
  }

  private static boolean isRemote(String path) {
    return onHdfs(path) || ObjectStore.isAddress(path.strip());
  }

  public static boolean onHdfs(String path) {
    return path.strip().startsWith("hdfs://");
  }

  private static Map<String, String> parsed(List<String> options) {
    Map<String, String> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String option : options) {
      String name = StringUtils.substringBefore(option, "=").strip();
      String path = StringUtils.substringAfter(option, "=");
      if (path.isBlank() || !name.matches("\\w+(\\.\\w+){0,2}")) {
        throw new BadInputException(
            "--table %s is not NAME=PATH, with a name of plain letters, digits and underscores in up to three parts, such as raw.trips=data/trips."
                .formatted(option));
      } else if (tables.put(name, path) != null) {
        throw new BadInputException(
            "--table gives the name " + name + " twice. To join files, put them in one folder.");
      }
    }
    return tables;
  }

  /** One on HDFS. Only the names of its files are seen, and they tell its format. */
  public static SqlTable listed(String name, String address, List<Reply.StoredObject> all) {
    String root = address.replaceFirst("^hdfs://[^/]*", "").replaceFirst("/+$", "");
    List<Reply.StoredObject> files =
        all.stream()
            .filter(
                file ->
                    Stream.of(StringUtils.split(Strings.CS.removeStart(file.address(), root), '/'))
                        .noneMatch(FileTree::hidden))
            .toList();
    boolean delta = all.stream().anyMatch(file -> file.address().startsWith(root + "/_delta_log/"));
    Optional<String> format =
        Stream.of(Table.PARQUET, "orc")
            .filter(
                each ->
                    !delta
                        && !files.isEmpty()
                        && files.stream().allMatch(file -> file.address().endsWith("." + each)))
            .findFirst();
    return new SqlTable(
        name,
        Path.of("hdfs:" + root),
        new Script.Input(
            address,
            format.orElseThrow(
                () ->
                    new BadInputException(
                        "--table %s: on HDFS, only plain files that all end in .parquet or in .orc can be given. Declare it in --setup instead: CREATE TABLE %1$s USING FORMAT LOCATION 'ADDRESS'"
                            .formatted(name))),
            Map.of()),
        files.stream().map(file -> Path.of("hdfs:" + file.address())).toList(),
        files);
  }

  public static SqlTable of(String name, Path given) throws IOException {
    if (!Files.exists(given)) {
      throw new BadInputException("--table " + name + ": " + given + " does not exist.");
    }
    Path path = given.toAbsolutePath().normalize();
    SparkPaths.check(path);
    Optional<TableFormat> table = TableFormat.of(path);
    table.ifPresent(format -> Snapshot.checkCurrent(format, given));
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
          "%s holds more than %s, which is the limit."
              .formatted(given, Text.count(FileTree.MAX_FILES, "file")));
    }
    return new SqlTable(name, path, TableFiles.input(path, table, files), files, List.of());
  }

  public static Map<String, Script.Input> inputs(List<SqlTable> tables) {
    return tables.stream().collect(toMap(SqlTable::name, SqlTable::input));
  }

  /** How to declare it, if its files are named as Spark names those of buckets. */
  public Optional<String> bucketWarning() {
    Pattern bucket = Pattern.compile("part-\\d+-[\\w-]+_(\\d{5})\\.c\\d+.*");
    List<Matcher> names =
        files.stream().map(file -> bucket.matcher(file.getFileName().toString())).toList();
    if (names.isEmpty() || !names.stream().allMatch(Matcher::matches)) {
      return Optional.empty();
    }
    int least =
        1 + names.stream().mapToInt(each -> Integer.parseInt(each.group(1))).max().orElseThrow();
    return Optional.of(
        "The table %s looks bucketed, into %s or more, and Spark plans without buckets for a --table. To have them, declare it in --setup instead: CREATE TABLE %s (COLUMNS) USING %s CLUSTERED BY (COLUMN) INTO %s BUCKETS LOCATION %s"
            .formatted(
                name,
                Text.count(least, "bucket"),
                name,
                input.format(),
                least,
                Names.literal(input.path())));
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.toFile().length()).sum()
        + listed.stream().mapToLong(Reply.StoredObject::size).sum();
  }

  /** Such as "trips (parquet, 3 files)". */
  public String label() {
    return name + " (" + input.format() + ", " + Text.count(files.size(), "file") + ")";
  }

  /** Of its name, its partitions and every byte of it; elsewhere than here, of sizes and times. */
  public String sha256() throws IOException {
    return !listed.isEmpty()
        ? Sha256.of(name + listed)
        : Sha256.of(
            name + Parallel.map(files, file -> path.relativize(file).resolveSibling(hash(file))));
  }

  private static String hash(Path file) throws IOException {
    Reply.StoredObject object = SparseCopy.object(file).orElse(null);
    return object == null ? Sha256.of(file) : object.size() + "-" + object.modifiedEpochMillis();
  }

  /** The same table, with its input under the name that the store gives it. */
  public SqlTable on(Store store) {
    return new SqlTable(
        name,
        path,
        new Script.Input(store.offer(path), input.format(), input.options()),
        files,
        listed);
  }
}
