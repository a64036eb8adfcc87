package catalystbench.harness.pipeline;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.DuckDb;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Random Parquet tables and random queries on them. Every column is a function of a small number.
 */
final class RandomTables {
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
      message m {
        optional int32 i; required int64 l; optional int32 tiny (INTEGER(16,true));
        optional float f; optional double d; optional boolean b; optional binary s (STRING);
        optional int32 money (DECIMAL(7,2)); optional fixed_len_byte_array(9) big (DECIMAL(20,3));
        optional int32 day (DATE); optional int64 utc (TIMESTAMP(MICROS,true));
        optional int64 ms (TIMESTAMP(MILLIS,true)); optional int64 ntz (TIMESTAMP(MICROS,false));
        optional int96 old; optional group st { optional int32 x; optional binary y (STRING); }
            optional int32 u (INTEGER(32,false));
      }
      """);
  private static final List<String> COLUMNS =
      List.of(
          "i", "l", "tiny", "f", "d", "b", "s", "money", "big", "day", "utc", "ms", "ntz", "old",
          "st.x", "st.y", "u");
  private static final int VALUES = 200;
  private static final int FIRST_DAY = 19_700;

  /** What Spark would write into the footer, with room for the metadata of s. */
  private static final String SPARKS_SCHEMA =
      Stream.of(
              "i integer",
              "l long",
              "tiny short",
              "f float",
              "d double",
              "b boolean",
              "s string",
              "money decimal(7,2)",
              "big decimal(20,3)",
              "day date",
              "utc timestamp",
              "ms timestamp",
              "ntz timestamp_ntz",
              "old timestamp",
              "st",
              "u long")
          .map(RandomTables::declared)
          .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));

  private final Random random;
  private Map<String, String> footer = Map.of();
  private boolean partitioned;

  RandomTables(long seed) {
    random = new Random(seed);
  }

  private static String declared(String column) {
    String[] parts = column.split(" ", -1);
    return "{\"name\":\""
        + parts[0]
        + "\",\"nullable\":true,\"metadata\":"
        + (parts[0].equals("s") ? "METADATA" : "{}")
        + ",\"type\":"
        + (parts.length > 1
            ? '"' + parts[1] + '"'
            : "{\"type\":\"struct\",\"fields\":["
                + declared("x integer")
                + ","
                + declared("y string")
                + "]}")
        + "}";
  }

  /** Whether the last table has the partition column p. */
  boolean partitioned() {
    return partitioned;
  }

  /** Writes one file, by parquet-java or by DuckDB, or a folder of some shape. */
  Path write(Path folder) throws IOException {
    Files.createDirectories(folder);
    footer =
        random.nextBoolean()
            ? Map.of()
            : Map.of(
                "org.apache.spark.sql.parquet.row.metadata",
                SPARKS_SCHEMA.replace(
                    "METADATA",
                    pick(
                        List.of(
                            "{}",
                            "{\"__COLLATIONS\":{\"s\":\"spark.UTF8_LCASE\"}}",
                            "{\"__CHAR_VARCHAR_TYPE_STRING\":\"char(5)\"}"))));
    int kind = random.nextInt(6);
    partitioned = kind == 0;
    if (partitioned) {
      for (String value : List.of("1", "50", "120", "__HIVE_DEFAULT_PARTITION__")) {
        writeFile(
            Files.createDirectories(
                    folder.resolve("p=" + value + pick(List.of("", "", "/late", "/a/b"))))
                .resolve("part.parquet"),
            300);
      }
      return folder;
    }
    Path file =
        writeFile(folder.resolve("table.parquet"), kind == 1 ? 7_000 : 500 + random.nextInt(2_500));
    if (kind == 2) {
      writeFile(Files.createDirectory(folder.resolve("two")).resolve("more.parquet"), 300);
      Files.createFile(folder.resolve("two/void.parquet"));
      return folder.resolve(pick(List.of("", "two", "t*", "*/*.parquet", "{two,table.parquet}")));
    }
    return kind == 1
        ? DuckDb.write(
            folder.resolve("duck.parquet"), "FROM " + DuckDb.literal(file), "ROW_GROUP_SIZE 2048")
        : file;
  }

  private Path writeFile(Path file, int rows) throws IOException {
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(SCHEMA)
            .withExtraMetaData(footer)
            .withCompressionCodec(
                pick(
                    List.of(
                        CompressionCodecName.UNCOMPRESSED,
                        CompressionCodecName.SNAPPY,
                        CompressionCodecName.ZSTD)))
            .withWriterVersion(pick(List.of(ParquetProperties.WriterVersion.values())))
            .withRowGroupRowCountLimit(rows / (1 + random.nextInt(5)) + 1)
            .withPageRowCountLimit(40 + random.nextInt(300))
            .withMinRowCountForPageSizeCheck(10)
            .withDictionaryPageSize(pick(List.of(256, 1 << 20)))
            .withMaxBloomFilterBytes(2_048);
    Map<String, int[]> numbers = new HashMap<>();
    for (String column : COLUMNS) {
      builder
          .withDictionaryEncoding(column, random.nextInt(3) > 0)
          .withBloomFilterEnabled(column, !column.equals("b") && random.nextInt(3) == 0)
          .withStatisticsEnabled(column, random.nextInt(5) > 0);
      numbers.put(column, numbers(rows));
    }
    try (ParquetWriter<Group> writer = builder.build()) {
      for (int row = 0; row < rows; row++) {
        Group group = new SimpleGroup(SCHEMA);
        Group struct = numbers.get("st.x")[row] < 0 && row % 2 == 0 ? null : group.addGroup("st");
        for (String column : COLUMNS) {
          int number = numbers.get(column)[row];
          Group parent = column.startsWith("st.") ? struct : group;
          if (parent != null && (number >= 0 || column.equals("l"))) {
            append(parent, column.replace("st.", ""), number);
          }
        }
        writer.write(group);
      }
    }
    return file;
  }

  /** Sorted or shuffled, dense or with gaps, with nulls (as -1) nowhere, anywhere or in one run. */
  private int[] numbers(int rows) {
    int order = random.nextInt(3);
    int step = pick(List.of(1, 3, 20));
    int nulls = random.nextInt(3);
    return IntStream.range(0, rows)
        .map(
            row -> {
              if ((nulls == 1 && random.nextInt(10) == 0) || (nulls == 2 && row < rows / 3)) {
                return -1;
              }
              int number =
                  order == 0
                      ? random.nextInt(VALUES)
                      : (order == 1 ? row : rows - 1 - row) * VALUES / rows;
              return number / step * step;
            })
        .toArray();
  }

  private static void append(Group group, String column, int number) {
    long micros = (FIRST_DAY * 24L + number * 6L) * 3_600_000_000L;
    switch (column) {
      case "i", "tiny", "x" -> group.add(column, number - 50);
      case "u" -> group.add(column, number);
      case "l" -> group.add(column, number - 50L);
      case "f" -> group.add(column, (number - 50) / 4f);
      case "d" -> group.add(column, (number - 50) / 4.0);
      case "b" -> group.add(column, number > VALUES / 2);
      case "s", "y" -> group.add(column, text(number));
      case "money" -> group.add(column, (number - 50) * 25);
      case "big" ->
          group.add(
              column,
              Binary.fromConstantByteArray(
                  ByteBuffer.allocate(9)
                      .put((byte) (number < 50 ? -1 : 0))
                      .putLong((number - 50) * 250L)
                      .array()));
      case "day" -> group.add(column, FIRST_DAY + number / 4);
      case "ms" -> group.add(column, micros / 1_000);
      case "old" ->
          group.add(
              column,
              new NanoTime(
                  2_440_588 + FIRST_DAY + number / 4, number % 4 * 6L * 3_600_000_000_000L));
      default -> group.add(column, micros);
    }
  }

  private static String text(int number) {
    return (number < 150 ? "k" : "é") + String.format(Locale.ROOT, "%03d", Math.max(0, number));
  }

  String select() {
    return random.nextInt(8) == 0
        ? pick(List.of("", "count(*)", "st"))
        : Stream.generate(() -> pick(COLUMNS)).limit(1 + random.nextInt(3)).collect(joining(", "));
  }

  String where(boolean partitioned, int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return test(partitioned && random.nextInt(3) == 0 ? "p" : pick(COLUMNS));
    }
    return random.nextInt(5) == 0
        ? "NOT (" + where(partitioned, depth - 1) + ")"
        : "("
            + where(partitioned, depth - 1)
            + pick(List.of(" AND ", " AND ", " OR "))
            + where(partitioned, depth - 1)
            + ")";
  }

  private String test(String column) {
    String name =
        pick(
            List.of(
                column, column.toUpperCase(Locale.ROOT), "`" + column.replace(".", "`.`") + "`"));
    String not = pick(List.of("", "", " NOT"));
    String comparison = pick(List.of(" = ", " = ", " < ", " <= ", " > ", " >= ", " <> ", " <=> "));
    return switch (random.nextInt(10)) {
      case 0 -> name + " IS" + not + " NULL";
      case 1 -> name + not + " BETWEEN " + value(column) + " AND " + value(column);
      case 2 ->
          name
              + not
              + " IN ("
              + Stream.generate(() -> value(column))
                  .limit(pick(List.of(1, 3, 10, 11, 15)))
                  .collect(joining(", "))
              + ")";
      case 3, 4 -> special(column, name, not, comparison);
      case 5 -> value(column) + comparison + name;
      default -> name + comparison + value(column);
    };
  }

  private String special(String column, String name, String not, String comparison) {
    String text = text(random.nextInt(VALUES));
    return switch (column) {
      case "s", "st.y" ->
          pick(
              List.of(
                  name + not + " LIKE '" + text.substring(0, 3) + "%'",
                  name + not + " LIKE '" + text.substring(0, 2) + "%'",
                  name + not + " LIKE '%" + text.substring(2) + "'",
                  name + " LIKE '%" + text.substring(1, 3) + "%'",
                  name + " LIKE 'k_1%'",
                  "upper(" + name + ")" + comparison + "'K020'"));
      case "b" -> not + " " + name;
      case "day" ->
          pick(
              List.of(
                  "year(" + name + ")" + comparison + "2024",
                  name + comparison + "DATE '2024-01-20' - INTERVAL 9 DAYS",
                  "timestampdiff(DAY, " + name + ", utc) = 0"));
      case "utc", "ms", "ntz", "old" ->
          pick(
                  List.of(
                      "date_trunc('day', " + name + ")",
                      "CAST(" + name + " AS DATE)",
                      "to_date(" + name + ")"))
              + comparison
              + "'"
              + LocalDate.ofEpochDay(FIRST_DAY + random.nextInt(50))
              + "'";
      case "f", "d", "money", "big" ->
          pick(List.of("abs(" + name + ")", name + " * 2")) + comparison + value(column);
      default ->
          pick(
              List.of(
                  name + " + 1" + comparison + value(column),
                  "CAST(" + name + " AS STRING) = '" + value(column) + "'",
                  "CAST(" + name + " AS BIGINT)" + comparison + value(column),
                  name + comparison + "20.5",
                  name + " % 2 = 0",
                  "exists(array(1, 2), n -> n = " + name + ")",
                  name + comparison + "l"));
    };
  }

  private String value(String column) {
    int number = random.nextInt(VALUES + 20) - 10;
    LocalDateTime time = LocalDate.ofEpochDay(FIRST_DAY).atStartOfDay().plusHours(6L * number);
    return switch (column) {
      case "f", "d", "money", "big" ->
          Double.toString((number - 50) / 4.0 + (random.nextInt(6) == 0 ? 0.125 : 0));
      case "b" -> Boolean.toString(random.nextBoolean());
      case "s", "st.y" -> pick(List.of("'" + text(number) + "'", "\"" + text(number) + "\""));
      case "day" -> pick(List.of("", "DATE ")) + "'" + time.toLocalDate() + "'";
      case "utc", "ms", "ntz", "old" ->
          pick(List.of("", "", "TIMESTAMP ")) + "'" + time.toString().replace('T', ' ') + ":00'";
      case "p" -> pick(List.of("1", "50", "60", "120"));
      default -> Integer.toString(number - 50);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
