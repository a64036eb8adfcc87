package catalystbench.harness.support;

/** The work broke for a reason other than its input; the exit code is 3. */
public final class BrokenRunException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BrokenRunException(String message) {
    super(message);
  }

  public BrokenRunException(String message, Throwable cause) {
    super(message, cause);
  }
}
