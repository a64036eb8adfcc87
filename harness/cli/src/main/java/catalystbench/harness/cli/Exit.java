package catalystbench.harness.cli;

/** The exit codes. */
final class Exit {
  static final int PASSED = 0;
  static final int CHECK_FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int BROKEN = 3;

  private Exit() {}

  static int of(boolean passed) {
    return passed ? PASSED : CHECK_FAILED;
  }
}
