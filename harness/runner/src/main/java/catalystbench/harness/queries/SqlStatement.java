package catalystbench.harness.queries;

import catalystbench.harness.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One statement of a file.
 *
 * @param text without its comments, but with its hints
 * @param words its words outside all brackets, in capitals. Anything quoted is "'", and a bracket
 *     with all that it holds is "()"
 * @param line where it begins
 */
record SqlStatement(String text, List<String> words, int line) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

  /** Splits at each semicolon that Spark's lexer would see. Takes what messages call the text. */
  static List<SqlStatement> split(String sql, String source) {
    List<SqlStatement> statements = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(sql);
    int depth = 0;
    int begun = 0;
    for (int at = 0, end; at <= sql.length(); at = end) {
      char next = at < sql.length() ? sql.charAt(at) : ';';
      begun = words.isEmpty() ? at : begun;
      end = at + 1;
      String token = "";
      if (next == ';') {
        if (!words.isEmpty()) {
          statements.add(
              new SqlStatement(text.toString().strip(), List.copyOf(words), lineOf(sql, begun)));
        }
        text.setLength(0);
        words.clear();
        depth = 0;
        continue;
      } else if (sql.startsWith("--", at) || sql.startsWith("/*", at)) {
        end = commentEnd(sql, at, source);
        if (!sql.startsWith("/*+", at) || words.isEmpty()) {
          text.append(' ');
          continue;
        }
      } else if ("'\"`".indexOf(next) >= 0
          || ("rR".indexOf(next) >= 0 && (sql.startsWith("'", end) || sql.startsWith("\"", end)))) {
        end = quoteEnd(sql, at, source);
        token = "'";
      } else if (word.region(at, sql.length()).lookingAt()) {
        end = word.end();
        token = word.group().toUpperCase(Locale.ROOT);
      } else if (next == ')') {
        depth--;
      } else if (!Character.isSpaceChar(next) && !Character.isWhitespace(next)) {
        token = next == '(' ? "()" : String.valueOf(next);
      }
      if (depth <= 0 && !token.isEmpty()) {
        words.add(token);
      }
      depth += next == '(' ? 1 : 0;
      // A space from a web page is no space to Spark 3.5.
      text.append(Character.isSpaceChar(next) ? " " : sql.substring(at, end));
    }
    return statements;
  }

  /** Bracketed comments nest. */
  private static int commentEnd(String sql, int start, String source) {
    int open = 0;
    for (int at = start; at < sql.length(); at++) {
      if (sql.charAt(start) == '-') {
        if (sql.charAt(at) == '\n') {
          return at;
        }
      } else if (sql.startsWith("/*", at) || sql.startsWith("*/", at)) {
        open += sql.charAt(at++) == '/' ? 1 : -1;
        if (open == 0) {
          return at + 1;
        }
      }
    }
    if (open > 0) {
      throw unclosed("comment", sql, start, source);
    }
    return sql.length();
  }

  /** A backslash escapes, except in a raw string and in a name. */
  private static int quoteEnd(String sql, int start, String source) {
    boolean raw = Character.isLetter(sql.charAt(start));
    char quote = sql.charAt(raw ? start + 1 : start);
    for (int at = start + (raw ? 2 : 1); at < sql.length(); at++) {
      if (sql.charAt(at) == quote) {
        return at + 1;
      }
      at += sql.charAt(at) == '\\' && !raw && quote != '`' ? 1 : 0;
    }
    throw unclosed("quote", sql, start, source);
  }

  private static BadInputException unclosed(String what, String sql, int start, String source) {
    return new BadInputException(
        source
            + ", line "
            + lineOf(sql, start)
            + ": a "
            + what
            + " begins here and is never closed.");
  }

  private static int lineOf(String sql, int offset) {
    return 1 + StringUtils.countMatches(sql.substring(0, offset), '\n');
  }
}
