package catalystbench.harness.support;

import java.io.PrintWriter;
import java.io.Writer;

/** Results go to {@code out}; progress and warnings go to {@code err}. */
public record Terminal(PrintWriter out, PrintWriter err) {

  public static Terminal silent() {
    return new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()));
  }

  public void note(String message) {
    err.println(message);
    err.flush();
  }

  public void warn(String message) {
    note("Warning: " + message);
  }
}
