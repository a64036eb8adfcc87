package catalystbench.harness;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An independent witness: it shares no code with Spark or parquet-java. */
public final class DuckDb {
  private DuckDb() {}

  /** Every cell as text, with nulls as empty text. */
  public static List<List<String>> query(String sql) {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      List<List<String>> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(Objects.toString(result.getString(i), ""));
          }
          rows.add(row);
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  public static long number(String sql) {
    return Long.parseLong(query(sql).get(0).get(0));
  }

  public static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  public static Path write(Path file, String select, String... options) {
    query(
        "COPY ("
            + select
            + ") TO "
            + literal(file)
            + " ("
            + Stream.concat(Stream.of("FORMAT parquet"), Stream.of(options)).collect(joining(", "))
            + ")");
    return file;
  }
}
