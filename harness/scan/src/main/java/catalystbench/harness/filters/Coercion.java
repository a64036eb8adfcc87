package catalystbench.harness.filters;

import catalystbench.harness.footers.ValueType;
import catalystbench.harness.footers.ValueType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Brings a constant to a field's type, as Spark's analyzer and its rule
 * UnwrapCastInBinaryComparison do in ANSI mode. Where Spark would instead cast the field, or fold
 * the test away, there is no result.
 */
final class Coercion {
  /** Spark may shift earlier times to the Julian calendar before it pushes them. */
  static final int FIRST_SAFE_YEAR = 1901;

  private static final int MAX_DECIMAL_DIGITS = 38;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?|NaN|[+-]?Infinity");

  /**
   * A constant in a field's type.
   *
   * @param rounding the sign of this value minus the one written
   */
  record Coerced(Object value, int rounding) {}

  private Coercion() {}

  /** The constant that an expression folds to: a literal, or a cast of one. */
  static Optional<Object> constant(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return Optional.of(literal.value());
    }
    if (!(expression instanceof Expression.Call call)
        || call.arguments().size() != 1
        || !(call.arguments().get(0) instanceof Expression.Literal literal)
        || literal.value() instanceof Boolean) {
      return Optional.empty();
    }
    String text = literal.value().toString();
    Optional<OffsetDateTime> time =
        literal.value() instanceof String ? SqlValues.time(text) : Optional.empty();
    return switch (call.function().replaceFirst("^(cast |to_)", "")) {
      case "date" -> time.map(OffsetDateTime::toLocalDate);
      case "timestamp", "timestamp_ltz" -> time.map(value -> value);
      case "timestamp_ntz" -> time.map(value -> value.withOffsetSameLocal(ZoneOffset.UTC));
      case "double" ->
          NUMBER.matcher(text).matches() && !(literal.value() instanceof Float)
              ? Optional.of(Double.valueOf(text))
              : Optional.empty();
      case "float" ->
          NUMBER.matcher(text).matches() ? Optional.of(Float.valueOf(text)) : Optional.empty();
      default -> Optional.empty();
    };
  }

  static Optional<Coerced> to(Field field, Object constant) {
    ValueType type = field.type();
    return switch (type.kind()) {
      case BOOLEAN -> constant instanceof Boolean ? exactly(constant) : Optional.empty();
      case STRING -> constant instanceof String ? exactly(constant) : Optional.empty();
      case INTEGER ->
          integer(
              constant instanceof String text
                  ? new BigDecimal(checked(field, text, "[+-]?\\d+", "an integer"))
                  : constant,
              type.precision());
      case DECIMAL ->
          constant instanceof BigDecimal number ? decimal(number, type) : Optional.empty();
      case DOUBLE -> real(field, constant).flatMap(Coercion::exactly);
      case FLOAT ->
          real(field, constant)
              .filter(value -> Float.isFinite(value.floatValue()))
              .map(
                  value ->
                      new Coerced(value.floatValue(), Double.compare(value.floatValue(), value)));
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_INT96 -> time(field, constant);
      case OTHER -> Optional.empty();
    };
  }

  private static Optional<Coerced> exactly(Object value) {
    return Optional.of(new Coerced(value, 0));
  }

  /** At and beyond the ends of the type's range Spark turns the test into another. */
  private static Optional<Coerced> integer(Object constant, int bits) {
    if (!(constant instanceof BigDecimal number)
        || number
                .abs()
                .compareTo(BigDecimal.valueOf(2).pow(bits - 1).subtract(BigDecimal.valueOf(2)))
            > 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Coerced(number.longValue(), BigDecimal.valueOf(number.longValue()).compareTo(number)));
  }

  private static Optional<Coerced> decimal(BigDecimal number, ValueType type) {
    BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
    boolean fits =
        rounded.precision() <= type.precision()
            && type.precision() + Math.max(0, number.scale() - type.scale()) <= MAX_DECIMAL_DIGITS;
    return fits ? Optional.of(new Coerced(rounded, rounded.compareTo(number))) : Optional.empty();
  }

  private static Optional<Double> real(Field field, Object constant) {
    if (constant instanceof String text) {
      return Optional.of(text.strip())
          .filter(NUMBER.asMatchPredicate())
          .map(Double::valueOf)
          .or(
              () -> {
                checked(field, text, "(?i)[+-]?(nan|inf|infinity|[\\d.]+[df])", "a number");
                return Optional.empty();
              });
    }
    return constant instanceof Number number ? Optional.of(number.doubleValue()) : Optional.empty();
  }

  private static Optional<Coerced> time(Field field, Object constant) {
    Kind kind = field.type().kind();
    Optional<OffsetDateTime> time = Optional.empty();
    if (constant instanceof String text) {
      // A string's zone counts only against a timestamp that has one.
      time =
          SqlValues.time(
                  checked(
                      field,
                      text,
                      "\\d{4}(-\\d\\d?(-\\d\\d?([ T].*)?)?)?",
                      "a date such as '2024-01-31' or a time such as '2024-01-31 23:59:00'"))
              .map(
                  value ->
                      kind == Kind.DATE || kind == Kind.TIMESTAMP_NTZ
                          ? value.withOffsetSameLocal(ZoneOffset.UTC)
                          : value);
    } else if (constant instanceof LocalDate date) {
      time = Optional.of(date.atStartOfDay().atOffset(ZoneOffset.UTC));
    } else if (constant instanceof OffsetDateTime value && kind != Kind.DATE) {
      time = Optional.of(value);
    }
    return time.filter(value -> value.getYear() >= FIRST_SAFE_YEAR)
        .flatMap(
            value ->
                exactly(
                    kind == Kind.DATE
                        ? value.toLocalDate().toEpochDay()
                        : SqlValues.micros(value)));
  }

  private static String checked(Field field, String text, String pattern, String wanted) {
    if (!text.strip().matches(pattern)) {
      throw Unmodelled.refusal(
          "Spark cannot compare " + field.name() + " with '" + text + "'. Write " + wanted + ".");
    }
    return text.strip();
  }

  /** The test that Spark pushes for this comparison. */
  static Optional<Condition> test(Field field, Operator operator, Object constant) {
    return to(field, constant)
        .flatMap(
            coerced -> {
              if (coerced.rounding() == 0) {
                return Optional.of(new Condition.Test(field, operator, coerced.value()));
              }
              if (!operator.range()) {
                return Optional.empty();
              }
              Operator above =
                  coerced.rounding() > 0 ? Operator.GREATER_OR_EQUAL : Operator.GREATER;
              boolean wantsAbove =
                  operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
              return Optional.of(
                  new Condition.Test(field, wantsAbove ? above : above.negated(), coerced.value()));
            });
  }
}
