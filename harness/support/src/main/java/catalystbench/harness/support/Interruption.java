package catalystbench.harness.support;

/** Until it is closed, does something if the JVM is told to stop, as by Ctrl-C. */
public final class Interruption implements AutoCloseable {
  private static volatile boolean begun;
  private final Thread hook;

  public Interruption(Runnable action) {
    hook = new Thread(() -> begin(action));
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private static void begin(Runnable action) {
    begun = true;
    action.run();
  }

  /** From then on, workers fail because they are being stopped, which is no news. */
  public static boolean begun() {
    return begun;
  }

  @Override
  public void close() {
    if (!begun) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
