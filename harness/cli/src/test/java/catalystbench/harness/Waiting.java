package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** For trials that watch other processes. */
final class Waiting {
  interface Condition {
    boolean holds() throws IOException;
  }

  /** Only so that a broken trial ends. */
  private static final Duration LIMIT = Duration.ofMinutes(5);

  private Waiting() {}

  static void until(String what, Condition condition) throws IOException {
    Instant deadline = Instant.now().plus(LIMIT);
    while (!condition.holds()) {
      assertThat(Instant.now()).as("waiting until " + what).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  /** Ends a process and all that it has started. */
  static void kill(ProcessHandle process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
