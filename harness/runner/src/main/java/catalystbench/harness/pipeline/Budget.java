package catalystbench.harness.pipeline;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Divides a comparison's time among its pairs. Only more pairs remove their JVMs' luck, so each
 * measures for less time than it takes to start and warm up.
 *
 * @param left until the deadline, and negative after it
 * @param starting how long a pair takes before it measures
 */
record Budget(Duration left, Duration starting) {
  private static final Duration LONGEST_GUESS = Duration.ofMinutes(2);
  private static final int GUESSED_PAIRS = 10;

  /** How many times its start a pair takes in all, where that gives the narrowest intervals. */
  private static final double WHOLE_PAIR = 1.7;

  /** Before any pair has shown how long it takes to start. */
  static Budget guessed(Duration left) {
    return new Budget(
        left, Collections.min(List.of(left.dividedBy(2 * GUESSED_PAIRS), LONGEST_GUESS)));
  }

  /** For the next pair, so that a whole number of them fills the time. Takes how many must come. */
  Duration measuring(int duePairs) {
    if (left.isNegative() || starting.isZero()) {
      return Duration.ZERO;
    }
    long pairs =
        Math.max(
            Math.max(1, duePairs), Math.round(left.toNanos() / WHOLE_PAIR / starting.toNanos()));
    return Collections.max(List.of(left.dividedBy(pairs).minus(starting), Duration.ZERO));
  }

  /** A pair that measured for less than half its start would mostly add noise. */
  boolean roomForAnother() {
    return starting.multipliedBy(3).dividedBy(2).compareTo(left) < 0;
  }
}
