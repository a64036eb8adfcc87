package catalystbench.harness.filters;

import catalystbench.harness.support.BadInputException;

/** The cause of a refusal that is only ours: Spark may well accept the query. */
public final class Unmodelled extends Exception {
  private static final long serialVersionUID = 1;

  private Unmodelled() {}

  static BadInputException refusal(String message) {
    return new BadInputException(message, new Unmodelled());
  }
}
