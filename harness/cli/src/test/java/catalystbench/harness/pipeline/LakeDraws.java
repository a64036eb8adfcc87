package catalystbench.harness.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Random tables whose columns were renamed, dropped and added, and whose rows were deleted and
 * updated. They end with the columns that {@link RandomTables} asks about, but u is called "my u".
 * {@code -Ddraws} and {@code -Dseed} widen it.
 */
final class LakeDraws {
  private static final int DRAWS = Integer.getInteger("draws", 30);
  private static final int PER_TABLE = Math.max(10, DRAWS / 12);
  private static final long SEED = Long.getLong("seed", 1);
  private static final String TIME = "timestamp_micros((19700 * 24L + N * 6) * 3600000000)";
  private static final String TEXT = "concat(IF(N < 150, 'k', 'é'), lpad(N, 3, '0'))";

  /** By the name that each has at first. */
  private static final List<String> COLUMNS =
      List.of(
          "CAST(N - 50 AS INT) AS i",
          "N - 50 AS l",
          "CAST(N - 50 AS SMALLINT) AS tiny",
          "CAST((N - 50) / 4 AS FLOAT) AS f",
          "(N - 50) / 4 AS d",
          "N > 100 AS b",
          TEXT + " AS was_s",
          "CAST((N - 50) / 4 AS DECIMAL(7, 2)) AS money",
          "CAST((N - 50) / 4 AS DECIMAL(20, 3)) AS big",
          "date_from_unix_date(CAST(19700 + N DIV 4 AS INT)) AS day",
          TIME + " AS ms",
          TIME + " AS utc",
          "CAST(" + TIME + " AS TIMESTAMP_NTZ) AS ntz",
          TIME + " AS old",
          "named_struct('was_x', CAST(N - 50 AS INT), 'gone', id, 'y', " + TEXT + ") AS st",
          "N AS `my u`",
          "id AS s");

  private final Random random = new Random(SEED);
  private final RandomTables queries = new RandomTables(SEED);
  private final Lake lake;

  LakeDraws(Lake lake) {
    this.lake = lake;
  }

  /** Takes the properties that the tables have in turn, and what to do to each table in the end. */
  void verify(List<String> properties, IOConsumer<Path> last) throws IOException {
    Map<String, List<String>> tables = new LinkedHashMap<>();
    for (int table = 0; table * PER_TABLE < DRAWS; table++) {
      tables.put("t" + table, history(properties.get(table % properties.size()), table % 2 == 0));
    }
    lake.write(tables, IOConsumer.noop());
    List<Path> paths = tables.keySet().stream().map(lake.folder()::resolve).toList();
    IOConsumer.forAll(last, paths);
    Map<String, Inspection> draws = new LinkedHashMap<>();
    Draws tally = new Draws();
    try (Workspace workspace = new Workspace(Terminal.silent(), paths)) {
      Side side = lake.side(workspace);
      try (SparkOptimizer spark = new SparkOptimizer(workspace, side)) {
        while (draws.size() < DRAWS) {
          String where = random.nextInt(12) == 0 ? "" : spaced(queries.where(true, 2));
          try {
            draws.put(
                "draw" + draws.size(),
                Inspection.of(
                    List.of(paths.get(draws.size() / PER_TABLE)),
                    spaced(queries.select()),
                    where,
                    spark));
          } catch (BadInputException e) {
            System.out.println("Refused " + where + ": " + e.getMessage());
            // Spark's optimizer is not asked about an Iceberg table.
            assertThat(lake.format()).isEqualTo(TableFormat.ICEBERG);
            assertThat(where).containsAnyOf("timestampdiff", "exists(", "INTERVAL");
          }
        }
      }
      tally.verify(workspace, side, draws);
    }
    tally.assertAllRight(DRAWS * 2 / 3, "deletes", "statistics", "file-statistics");
  }

  private static String spaced(String sql) {
    return sql.replaceAll("`u`|\\b[uU]\\b", "`my u`");
  }

  /**
   * The name s passes from a dropped column to another, ms and utc swap theirs, and tiny is dropped
   * and added anew.
   */
  private List<String> history(String properties, boolean partitioned) {
    List<String> statements =
        new ArrayList<>(
            List.of(
                "CREATE TABLE # USING "
                    + lake.format().source()
                    + (partitioned ? " PARTITIONED BY (was_p)" : "")
                    + " TBLPROPERTIES ("
                    + properties
                    + ") AS "
                    + rows(COLUMNS, "was_p"),
                "INSERT INTO # " + rows(COLUMNS, "was_p"),
                "DELETE FROM # WHERE s % "
                    + (3 + random.nextInt(40))
                    + " = 0 AND s < "
                    + random.nextInt(3_000),
                "ALTER TABLE # DROP COLUMNS (s, st.gone, tiny)",
                "ALTER TABLE # ADD COLUMN tiny SMALLINT"));
    Stream.of(
            "was_s TO s",
            "was_p TO p",
            "st.was_x TO x",
            "ms TO swapped",
            "utc TO ms",
            "swapped TO utc")
        .forEach(change -> statements.add("ALTER TABLE # RENAME COLUMN " + change));
    if (random.nextBoolean()) {
      statements.add("UPDATE # SET tiny = 7 WHERE l BETWEEN 0 AND " + random.nextInt(100));
    }
    return statements;
  }

  /**
   * Each column is sorted or shuffled, over all values or some, with nulls or without. Iceberg
   * reads small files in another way, so some are padded.
   */
  private String rows(List<String> columns, String partition) {
    int rows = 500 + random.nextInt(2_500);
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM range(0, " + rows + ", 1, 1)");
    for (String column : columns) {
      int values = random.nextBoolean() ? 200 : 60;
      int step = List.of(1, 3, 20).get(random.nextInt(3));
      String number =
          "("
              + random.nextInt(201 - values)
              + " + "
              + (random.nextInt(3) == 0
                  ? "pmod(hash(id, " + random.nextInt(99) + "), " + values + ")"
                  : "id * " + values + " DIV " + rows)
              + ") DIV "
              + step
              + " * "
              + step;
      select.add(
          column.replaceAll(
              "\\bN\\b",
              random.nextInt(3) == 0
                  ? "IF(id < " + rows / 3 + ", NULL, " + number + ")"
                  : "nullif(" + number + ", -1)"));
    }
    boolean padded = lake.format() == TableFormat.ICEBERG && random.nextInt(3) > 0;
    return select
        .add(
            "element_at(array(1, 50, 120, NULL), CAST(id * 4 DIV "
                + rows
                + " AS INT) + 1) AS "
                + partition)
        .add(
            (padded
                    ? "array_join(transform(sequence(1, 40), n -> sha2(concat(id, '-', n), 512)), '')"
                    : "''")
                + " AS padding")
        .toString();
  }
}
