package catalystbench.harness.queries;

import static java.util.Objects.requireNonNullElse;

import catalystbench.core.protocol.Script;
import catalystbench.harness.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes a script of the statements in a file. Only what cannot write is let through: queries,
 * settings, and views and functions that end with their session.
 */
public final class SqlText {
  private static final Pattern QUERY = Pattern.compile("(SELECT|WITH|VALUES|TABLE|FROM|\\(\\)) .*");
  private static final Pattern SETTING = Pattern.compile("(SET|RESET|USE|DECLARE) .*");
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?i)CREATE\\s+(OR\\s+REPLACE\\s+)?(GLOBAL\\s+)?(?:TEMP(?:ORARY)?\\s+)?(VIEW|FUNCTION)\\b(?:\\s+IF\\s+NOT\\s+EXISTS\\b)?");

  /** A write can follow WITH or FROM. */
  private static final Pattern LATE_WRITE =
      Pattern.compile(" (INSERT) (INTO|OVERWRITE|WITH) |^WITH .*\\(\\) (UPDATE|DELETE|MERGE) ");

  private static final Set<String> COMMANDS =
      Set.of(
          StringUtils.split(
              "ADD ALTER ANALYZE BEGIN CACHE CALL CLEAR COMMENT COMMIT CONVERT COPY CREATE DELETE DESC DESCRIBE DROP EXECUTE EXPLAIN EXPORT GENERATE GRANT IMPORT INSERT LIST LOAD MERGE MSCK OPTIMIZE RECOVER REFRESH REORG REPAIR REPLACE RESTORE REVOKE ROLLBACK SHOW TRUNCATE UNCACHE UPDATE VACUUM"));

  private SqlText() {}

  /** The statements of a --setup file. */
  static List<String> setup(String sql, String source) {
    return preparing(
        checked(sql, source),
        source,
        "a setup holds only settings, views and functions. Give a query to --sql.");
  }

  /**
   * The last statement is the query. Takes what messages call the text, and what comes before it.
   */
  public static Script script(
      String sql, String source, Map<String, Script.Input> tables, List<String> setup) {
    List<SqlStatement> statements = checked(sql, source);
    List<String> own =
        preparing(
            statements.subList(0, Math.max(0, statements.size() - 1)),
            source,
            "a file holds one query, after any settings, views and functions. Put each query in a file of its own.");
    if (statements.isEmpty() || prepares(statements.get(statements.size() - 1))) {
      throw new BadInputException(
          source
              + " holds no query. Give a script of views and functions to --setup, and move any other such file away.");
    }
    SqlStatement last = statements.get(statements.size() - 1);
    // In brackets, what starts with an unknown word is Spark's syntax error, never an extension's
    // command.
    return new Script(
        tables,
        Stream.concat(setup.stream(), own.stream()).toList(),
        QUERY.matcher(outline(last)).matches() ? last.text() : "(" + last.text() + ")");
  }

  private static List<SqlStatement> checked(String sql, String source) {
    List<SqlStatement> statements = SqlStatement.split(sql, source);
    for (SqlStatement statement : statements) {
      Matcher late = LATE_WRITE.matcher(outline(statement));
      String command =
          late.find()
              ? requireNonNullElse(late.group(1), late.group(3))
              : prepares(statement) ? "" : statement.words().get(0);
      if (COMMANDS.contains(command)) {
        throw new BadInputException(
            source
                + ", line "
                + statement.line()
                + ": this "
                + command
                + " is refused, since your data is only read. A file may hold SET, RESET, USE, DECLARE, CREATE VIEW, CREATE FUNCTION and one query.");
      }
    }
    return statements;
  }

  private static List<String> preparing(List<SqlStatement> statements, String source, String rule) {
    List<String> texts = new ArrayList<>();
    for (SqlStatement statement : statements) {
      if (!prepares(statement)) {
        throw new BadInputException(
            source
                + ", line "
                + statement.line()
                + ": "
                + statement.words().get(0)
                + " cannot stand here: "
                + rule);
      }
      // Each becomes temporary. A global view outlives its session, so the next run replaces it.
      Matcher definition = DEFINITION.matcher(statement.text());
      texts.add(
          definition.lookingAt()
              ? definition.replaceFirst(
                  definition.group(2) == null
                      ? "CREATE $1TEMPORARY $3"
                      : "CREATE OR REPLACE GLOBAL TEMPORARY $3")
              : statement.text());
    }
    return texts;
  }

  private static boolean prepares(SqlStatement statement) {
    return SETTING.matcher(outline(statement)).matches()
        || DEFINITION.matcher(statement.text()).lookingAt();
  }

  private static String outline(SqlStatement statement) {
    return String.join(" ", statement.words()) + " ";
  }
}
