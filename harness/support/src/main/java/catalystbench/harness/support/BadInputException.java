package catalystbench.harness.support;

import java.util.List;

/** Bad usage or input. The message names the cause and the remedy; the exit code is 2. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean listing;

  public BadInputException(String message) {
    super(message);
    this.listing = false;
  }

  /** For several faults at once, each on a line of its own. */
  public BadInputException(List<String> lines) {
    super(String.join("\n", lines));
    this.listing = true;
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
    this.listing = false;
  }

  /** In any but a list of faults, a line break is part of some name. */
  public List<String> lines() {
    String message = String.valueOf(getMessage());
    return listing ? message.lines().toList() : List.of(message);
  }
}
