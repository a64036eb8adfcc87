package catalystbench.harness.support;

import java.time.Duration;

/** Says every few seconds how far a long task has come, and how long the rest should take. */
public final class Progress {
  private static final Duration QUIET = Duration.ofSeconds(8);

  private final Terminal terminal;
  private final String task;
  private final long startedNanos = System.nanoTime();
  private long spokeNanos = startedNanos;
  private long firstStepNanos;
  private double firstShare;

  public Progress(Terminal terminal, String task) {
    this.terminal = terminal;
    this.task = task;
    terminal.note(task + "...");
  }

  /** Reports the share of the task that is done, from 0 to 1. */
  public synchronized void reached(double share, String detail) {
    long now = System.nanoTime();
    if (firstShare == 0) {
      // The first step includes starting a JVM, so the pace is taken from its end.
      firstShare = share;
      firstStepNanos = now;
    }
    if (now - spokeNanos < QUIET.toNanos() || share <= firstShare || share >= 1) {
      return;
    }
    spokeNanos = now;
    Duration left =
        Duration.ofNanos((long) ((now - firstStepNanos) * (1 - share) / (share - firstShare)));
    terminal.note("  " + (int) (share * 100) + "%, about " + Text.clock(left) + " left: " + detail);
  }

  public void finish() {
    terminal.note(
        "  "
            + task
            + " took "
            + Text.clock(Duration.ofNanos(System.nanoTime() - startedNanos))
            + ".");
  }
}
