package catalystbench.harness.filters;

import java.util.Optional;

/**
 * @deprecated Use {@link SqlValues}.
 */
@Deprecated
public final class Values {
  public static final long MICROS_PER_DAY = SqlValues.MICROS_PER_DAY;

  private Values() {}

  public static boolean passes(Condition.Test test, Optional<Object> value) {
    return SqlValues.passes(test, value);
  }
}
