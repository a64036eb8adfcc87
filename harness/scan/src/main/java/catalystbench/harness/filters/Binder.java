package catalystbench.harness.filters;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.filters.Expression.Call;
import catalystbench.harness.filters.Expression.Literal;
import catalystbench.harness.filters.Expression.Name;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.footers.ValueType.Kind;
import catalystbench.harness.support.BadInputException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Resolves a parsed condition against a table, and puts it in the form Spark's optimizer does. */
record Binder(TableSchema schema) {
  private static final Map<String, Operator> COMPARISONS =
      Map.of(
          "=",
          Operator.EQUAL,
          "<=>",
          Operator.SAME,
          "<",
          Operator.LESS,
          "<=",
          Operator.LESS_OR_EQUAL,
          ">",
          Operator.GREATER,
          ">=",
          Operator.GREATER_OR_EQUAL);
  private static final Pattern SIMPLE_LIKE = Pattern.compile("(%?)([^%_\\\\]+)(%?)");

  private static final Set<String> PLAIN = Set.of("and", "or", "not", "in", "like", "isnull");
  private static final Pattern SPARKS_OWN =
      Pattern.compile("(?i)current_\\w+|(session_)?user|_metadata");

  Condition bind(Expression expression) {
    List<Field> fields = fields(expression, false).distinct().toList();
    if (expression instanceof Literal literal && literal.value() instanceof Boolean truth) {
      return truth ? Condition.always() : Condition.never();
    }
    if (expression instanceof Name && fields.get(0).type().kind() == Kind.BOOLEAN) {
      return new Condition.Test(fields.get(0), Operator.EQUAL, true);
    }
    if (!(expression instanceof Call call)) {
      throw new BadInputException(
          (expression instanceof Literal literal ? literal.value() : fields.get(0).name())
              + " is not a condition. Compare a column with a value, as in zone = 132.");
    }
    return switch (call.function()) {
      case "and" -> Condition.all(call.arguments().stream().map(this::bind).toList());
      case "or" -> Condition.any(call.arguments().stream().map(this::bind).toList());
      case "not" -> bind(call.arguments().get(0)).negated();
      default ->
          leaf(call)
              .orElseGet(
                  () ->
                      new Condition.Unknown(
                          fields,
                          fields.isEmpty()
                              ? "Spark evaluates a part without columns before it reads anything"
                              : "how Spark rewrites the test on %s is not modelled"
                                  .formatted(
                                      fields.stream().map(Field::name).collect(joining(" and ")))));
    };
  }

  /** Within a function, a name can also be a unit of time or another word of Spark's. */
  private Stream<Field> fields(Expression expression, boolean inFunction) {
    if (expression instanceof Call call) {
      boolean plain = COMPARISONS.containsKey(call.function()) || PLAIN.contains(call.function());
      return call.arguments().stream().flatMap(argument -> fields(argument, inFunction || !plain));
    }
    if (!(expression instanceof Name name)) {
      return Stream.empty();
    }
    if ((inFunction || SPARKS_OWN.matcher(name.parts().get(0)).matches())
        && schema.find(name.parts()).isEmpty()) {
      throw Unmodelled.refusal(schema.unknown(name.parts()));
    }
    return Stream.of(schema.resolve(name.parts()));
  }

  private Optional<Condition> leaf(Call call) {
    Operator comparison = COMPARISONS.get(call.function());
    if (comparison != null) {
      return compare(call.arguments().get(0), comparison, call.arguments().get(1))
          .or(
              () ->
                  compare(call.arguments().get(1), comparison.mirrored(), call.arguments().get(0)));
    }
    if (call.arguments().isEmpty() || !(call.arguments().get(0) instanceof Name name)) {
      return Optional.empty();
    }
    Field field = schema.resolve(name.parts());
    List<Object> constants =
        call.arguments().stream()
            .skip(1)
            .flatMap(argument -> Coercion.constant(argument).stream())
            .toList();
    if (field.type().kind() == Kind.OTHER || constants.size() != call.arguments().size() - 1) {
      return Optional.empty();
    }
    return switch (call.function()) {
      case "isnull" -> Optional.of(new Condition.Test(field, Operator.IS_NULL));
      case "isnotnull" -> Optional.of(new Condition.Test(field, Operator.NOT_NULL));
      case "in" -> in(field, constants);
      case "like" -> text(field, constants).flatMap(pattern -> like(field, pattern));
      case "startswith" ->
          text(field, constants).map(text -> new Condition.Test(field, Operator.STARTS_WITH, text));
      case "endswith" ->
          text(field, constants).map(text -> new Condition.Test(field, Operator.ENDS_WITH, text));
      case "contains" ->
          text(field, constants).map(text -> new Condition.Test(field, Operator.CONTAINS, text));
      default -> Optional.empty();
    };
  }

  private Optional<Condition> compare(Expression subject, Operator operator, Expression other) {
    return Coercion.constant(other)
        .flatMap(
            constant -> {
              if (subject instanceof Name name) {
                return compare(schema.resolve(name.parts()), operator, constant);
              }
              if (subject instanceof Literal literal
                  && literal.value() instanceof BigDecimal left
                  && constant instanceof BigDecimal) {
                Field number = new Field(List.of(), ValueType.of(Kind.DECIMAL), false);
                return Optional.of(
                    SqlValues.passes(
                            new Condition.Test(number, operator, constant), Optional.of(left))
                        ? Condition.always()
                        : Condition.never());
              }
              return subject instanceof Call call
                  ? Functions.compare(call, schema, operator, constant)
                  : Optional.empty();
            });
  }

  private static Optional<Condition> compare(Field field, Operator operator, Object constant) {
    if (field.type().kind() != Kind.BOOLEAN) {
      return Coercion.test(field, operator, constant)
          .or(() -> castToNumber(field, operator, List.of(constant)));
    }
    if (operator == Operator.EQUAL && constant.equals(false)) {
      return Optional.of(new Condition.Test(field, Operator.NOT_EQUAL, true));
    }
    return operator.range() ? Optional.empty() : Coercion.test(field, operator, constant);
  }

  /** Spark evaluates the cast on a folder's name, which is not modelled. */
  private static Optional<Condition> castToNumber(
      Field field, Operator operator, List<Object> numbers) {
    if (field.type().kind() != Kind.STRING
        || field.partition()
        || operator == Operator.SAME
        || !numbers.stream().allMatch(BigDecimal.class::isInstance)) {
      return Optional.empty();
    }
    List<Object> quoted = numbers.stream().<Object>map(Object::toString).toList();
    return Optional.of(
        new Condition.Wrapped(
            field,
            Condition.Wrapped.TO_NUMBER,
            operator.impliesNotNull(),
            List.of(operator, numbers),
            false,
            Optional.<Condition>of(new Condition.Test(field, operator, quoted))
                .filter(any -> quoted.stream().allMatch(text -> text.toString().matches("\\d+")))));
  }

  private static Optional<Condition> in(Field field, List<Object> constants) {
    List<Object> values =
        constants.stream()
            .flatMap(constant -> Coercion.to(field, constant).stream())
            .filter(coerced -> coerced.rounding() == 0)
            .map(Coercion.Coerced::value)
            .toList();
    boolean oneType = constants.stream().map(Object::getClass).distinct().count() == 1;
    if (values.size() != constants.size() || !oneType || field.type().kind() == Kind.BOOLEAN) {
      List<Object> numbers = constants.stream().distinct().toList();
      return castToNumber(field, numbers.size() == 1 ? Operator.EQUAL : Operator.IN, numbers);
    }
    List<Object> distinct = values.stream().distinct().toList();
    return Optional.of(
        new Condition.Test(field, distinct.size() == 1 ? Operator.EQUAL : Operator.IN, distinct));
  }

  private static Optional<String> text(Field field, List<Object> constants) {
    return field.type().kind() == Kind.STRING
            && constants.size() == 1
            && constants.get(0) instanceof String text
            && !text.isEmpty()
        ? Optional.of(text)
        : Optional.empty();
  }

  private static Optional<Condition> like(Field field, String pattern) {
    Matcher simple = SIMPLE_LIKE.matcher(pattern);
    if (!simple.matches()) {
      return Optional.empty();
    }
    boolean openEnd = !simple.group(3).isEmpty();
    Operator operator =
        simple.group(1).isEmpty()
            ? (openEnd ? Operator.STARTS_WITH : Operator.EQUAL)
            : (openEnd ? Operator.CONTAINS : Operator.ENDS_WITH);
    return Optional.of(new Condition.Test(field, operator, simple.group(2)));
  }
}
