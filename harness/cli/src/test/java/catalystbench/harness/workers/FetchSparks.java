package catalystbench.harness.workers;

import catalystbench.harness.support.Terminal;

/**
 * The build runs this before the tests, so that they need no network. Maven's {@code
 * dependency:get} would pick other versions of some libraries than a run does.
 */
public final class FetchSparks {
  private FetchSparks() {}

  /** Takes versions with commas between them. */
  public static void main(String[] arguments) {
    for (String version : arguments[0].split(",", -1)) {
      MavenSpark.jars(version, Terminal.silent());
    }
  }
}
