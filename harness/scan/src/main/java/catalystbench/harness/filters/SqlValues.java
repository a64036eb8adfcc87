package catalystbench.harness.filters;

import static java.nio.charset.StandardCharsets.UTF_8;

import catalystbench.harness.footers.ValueType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads, writes and compares the constants of conditions. Times are in UTC, as in every worker. */
public final class SqlValues {
  public static final long MICROS_PER_DAY = 86_400_000_000L;

  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T](\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{0,9}))? ?(Z|UTC|[+-]\\d\\d:?\\d\\d)?)?)?)?)?)?");

  private SqlValues() {}

  /** A date or time as Spark reads it from a string; empty for a form that is not modelled. */
  static Optional<OffsetDateTime> time(String text) {
    Matcher parts = TIME.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      String fraction = Objects.requireNonNullElse(parts.group(7), "") + "000000";
      return Optional.of(
          OffsetDateTime.of(
              number(parts, 1, 0),
              number(parts, 2, 1),
              number(parts, 3, 1),
              number(parts, 4, 0),
              number(parts, 5, 0),
              number(parts, 6, 0),
              Integer.parseInt(fraction.substring(0, 6)) * 1_000,
              ZoneOffset.of(Objects.requireNonNullElse(parts.group(8), "Z").replace("UTC", "Z"))));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static int number(Matcher parts, int group, int absent) {
    return parts.group(group) == null ? absent : Integer.parseInt(parts.group(group));
  }

  static long micros(OffsetDateTime time) {
    return time.toEpochSecond() * 1_000_000 + time.getNano() / 1_000;
  }

  static OffsetDateTime time(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
  }

  static String write(Object value, ValueType type) {
    if (type.kind() == ValueType.Kind.DATE) {
      return "'" + LocalDate.ofEpochDay((Long) value) + "'";
    }
    if (type.kind().timestamp()) {
      return "'"
          + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time((Long) value)).replace('T', ' ')
          + "'";
    }
    return value instanceof String && type.kind() == ValueType.Kind.STRING
        ? "'" + value + "'"
        : value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  /** Whether a value passes the test, by Spark's rules. An empty value is null. */
  public static boolean passes(Condition.Test test, Optional<Object> value) {
    if (value.isEmpty()) {
      return test.operator() == Operator.IS_NULL || test.operator() == Operator.NOT_SAME;
    }
    Object actual = value.get();
    return switch (test.operator()) {
      case EQUAL, SAME, IN ->
          test.values().stream().anyMatch(operand -> compare(actual, operand) == 0);
      case LESS -> compare(actual, test.values().get(0)) < 0;
      case GREATER -> compare(actual, test.values().get(0)) > 0;
      case NOT_NULL -> true;
      case STARTS_WITH -> ((String) actual).startsWith((String) test.values().get(0));
      case ENDS_WITH -> ((String) actual).endsWith((String) test.values().get(0));
      case CONTAINS -> ((String) actual).contains((String) test.values().get(0));
      case NOT_EQUAL,
          NOT_SAME,
          NOT_IN,
          GREATER_OR_EQUAL,
          LESS_OR_EQUAL,
          IS_NULL,
          NOT_STARTS_WITH,
          NOT_ENDS_WITH,
          NOT_CONTAINS ->
          !passes((Condition.Test) test.negated(), value);
    };
  }

  @SuppressWarnings("unchecked") // Both are of the field's one class.
  private static int compare(Object left, Object right) {
    if (left instanceof String text) {
      return Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
    }
    // Adding zero turns -0.0 into 0.0, which Spark takes as equal.
    return left instanceof Double number
        ? Double.compare(number + 0.0, (Double) right + 0.0)
        : ((Comparable<Object>) left).compareTo(right);
  }
}
