package catalystbench.harness.results;

import catalystbench.core.protocol.Fact;
import java.util.Map;
import java.util.Optional;

/**
 * What an audit noted about a case that is written in SQL. For any other case, all of it is empty.
 */
public record ScriptNotes(Map<String, Fact> notes) {
  public static final String ERROR = "error";
  public static final String MESSAGE = "error_message";
  public static final String SCHEMA = "schema";
  public static final String UNSTABLE = "unstable";
  public static final String UNOBSERVED = "unobserved";

  /**
   * The checksum of the side before, where it is another but the rows are equal within the
   * tolerance.
   */
  public static final String AGREES_WITH = "agrees_with";

  /** How the rows differ from those of the side before, in words and by example. */
  public static final String ROW_DIFFERENCE = "row_difference";

  public static final String ROWS_GONE = "rows_gone";
  public static final String ROWS_NEW = "rows_new";

  /** Empty if it was not noted. */
  public String text(String name) {
    Fact fact = notes.get(name);
    return fact == null ? "" : fact.text();
  }

  public boolean has(String name) {
    return notes.containsKey(name);
  }

  /** Whether the run knows what the case read. */
  public boolean observed() {
    return !has(ERROR) && !has(UNOBSERVED);
  }

  public Optional<Fact.Rows> rows(String name) {
    return notes.get(name) instanceof Fact.Rows rows ? Optional.of(rows) : Optional.empty();
  }
}
