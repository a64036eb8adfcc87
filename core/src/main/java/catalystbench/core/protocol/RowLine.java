package catalystbench.core.protocol;

import java.util.List;

/**
 * How a worker hands a row of a result to the harness: as one line of text, which is the row's sort
 * key and then its cells. Text is quoted and escaped, so it holds none of these marks.
 */
public final class RowLine {
  /** Ends the key, which is empty where the order does not count. */
  public static final char KEY_END = '\2';

  /** Stands on both sides of each floating-point number, at any depth. */
  public static final char FLOAT = '\1';

  public static final String BETWEEN_CELLS = "\t";

  private RowLine() {}

  public static String key(String line) {
    return line.substring(0, line.indexOf(KEY_END));
  }

  public static String values(String line) {
    return line.substring(line.indexOf(KEY_END) + 1);
  }

  /** As people read them. */
  public static List<String> cells(String values) {
    return List.of(values.replace(String.valueOf(FLOAT), "").split(BETWEEN_CELLS, -1));
  }
}
