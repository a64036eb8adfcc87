package catalystbench.core;

import catalystbench.core.protocol.Reply;
import java.util.ArrayList;
import java.util.List;

/** Takes readings around each timed execution, off the clock. */
public final class Meters {
  private final List<Reply.Meter> taken = new ArrayList<>();
  private boolean wanted;

  Meters() {}

  synchronized void before() {
    if (wanted) {
      taken.add(new Reply.Meter(System.currentTimeMillis()));
    }
  }

  /** Until this is called, as under JMH's own command line, nothing is read. */
  public synchronized void begin() {
    wanted = true;
    taken.clear();
  }

  /** Those since {@link #begin}. */
  public synchronized List<Reply.Meter> taken() {
    return List.copyOf(taken);
  }
}
