package catalystbench.harness.snapshots;

import catalystbench.harness.filters.Condition;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** Turns a condition into Iceberg's form, as its connector for Spark does. */
final class IcebergFilters {
  private IcebergFilters() {}

  /** Those of its top-level parts that have such a form. */
  static Expression pushable(Condition condition) {
    return condition.conjuncts().stream()
        .flatMap(part -> of(part).stream())
        .reduce(Expressions.alwaysTrue(), Expressions::and);
  }

  /** None unless all of it has such a form. */
  static Optional<Expression> of(Condition condition) {
    if (condition instanceof Condition.Test test) {
      return test(test);
    }
    List<Expression> parts = condition.parts().stream().flatMap(part -> of(part).stream()).toList();
    return parts.size() < condition.parts().size()
        ? Optional.empty()
        : parts.stream()
            .reduce(condition instanceof Condition.All ? Expressions::and : Expressions::or);
  }

  private static Optional<Expression> test(Condition.Test test) {
    String name = String.join(".", test.field().path());
    List<Object> values = test.values();
    if (values.stream()
        .anyMatch(value -> value instanceof Number number && Double.isNaN(number.doubleValue()))) {
      return switch (test.operator()) {
        case EQUAL, SAME -> Optional.of(Expressions.isNaN(name));
        case NOT_EQUAL, NOT_SAME -> Optional.of(Expressions.notNaN(name));
        default -> Optional.empty();
      };
    }
    return Optional.ofNullable(
        switch (test.operator()) {
          case EQUAL, SAME -> Expressions.equal(name, values.get(0));
          case NOT_EQUAL, NOT_SAME -> Expressions.notEqual(name, values.get(0));
          case LESS -> Expressions.lessThan(name, values.get(0));
          case LESS_OR_EQUAL -> Expressions.lessThanOrEqual(name, values.get(0));
          case GREATER -> Expressions.greaterThan(name, values.get(0));
          case GREATER_OR_EQUAL -> Expressions.greaterThanOrEqual(name, values.get(0));
          case IN -> Expressions.in(name, values);
          case NOT_IN ->
              Expressions.and(Expressions.notNull(name), Expressions.notIn(name, values));
          case IS_NULL -> Expressions.isNull(name);
          case NOT_NULL -> Expressions.notNull(name);
          case STARTS_WITH -> Expressions.startsWith(name, (String) values.get(0));
          case NOT_STARTS_WITH -> Expressions.notStartsWith(name, (String) values.get(0));
          case ENDS_WITH, NOT_ENDS_WITH, CONTAINS, NOT_CONTAINS -> null;
        });
  }
}
