package catalystbench.harness.queries;

import catalystbench.core.protocol.RowLine;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The floating-point numbers in a {@link RowLine}, whose last digits depend on the order of
 * addition.
 */
final class Floats {
  private static final double RELATIVE = 1e-9;

  /** For a sum whose terms cancel. */
  private static final double ABSOLUTE = 1e-10;

  /** Of a double's 52, which leaves about the relative tolerance. */
  private static final int DROPPED_BITS = 22;

  private Floats() {}

  /** Every second part is a number. */
  private static String[] parts(String text) {
    return StringUtils.splitPreserveAllTokens(text, RowLine.FLOAT);
  }

  /** Whether the texts are equal, their numbers within the tolerance. */
  static boolean close(String one, String other) {
    if (one.equals(other)) {
      return true;
    }
    String[] left = parts(one);
    String[] right = parts(other);
    return left.length == right.length
        && IntStream.range(0, left.length)
            .allMatch(
                i ->
                    left[i].equals(right[i])
                        || (i % 2 == 1
                            && close(Double.parseDouble(left[i]), Double.parseDouble(right[i]))));
  }

  private static boolean close(double one, double other) {
    return Double.isFinite(one - other)
        && Math.abs(one - other)
            <= Math.max(ABSOLUTE, RELATIVE * Math.max(Math.abs(one), Math.abs(other)));
  }

  /** For hashing. Close numbers nearly always round alike, and no others do. */
  static String rounded(String text) {
    String[] parts = parts(text);
    for (int i = 1; i < parts.length; i += 2) {
      double value = Double.parseDouble(parts[i]);
      parts[i] =
          Math.abs(value) <= ABSOLUTE / 2
              ? "0"
              : Long.toString(
                  (Double.doubleToLongBits(value) + (1L << (DROPPED_BITS - 1))) >> DROPPED_BITS);
    }
    return String.join(String.valueOf(RowLine.FLOAT), parts);
  }

  /** Text that sorts rows by all that is exact, and then by their numbers. */
  static String sortKey(String text) {
    String[] parts = parts(text);
    StringBuilder exact = new StringBuilder();
    StringBuilder numbers = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      if (i % 2 == 0) {
        exact.append(parts[i]).append(RowLine.FLOAT);
      } else {
        long bits = Double.doubleToLongBits(Double.parseDouble(parts[i]));
        numbers.append(HexFormat.of().toHexDigits(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE));
      }
    }
    return exact.append(numbers).toString();
  }
}
