package catalystbench.harness.filters;

import java.util.List;

/** A parsed SQL expression. Operators are calls too, named as SQL writes them. */
sealed interface Expression {

  /** A column, or a path into a struct. */
  record Name(List<String> parts) implements Expression {}

  /**
   * A constant: a {@code BigDecimal} for whole and decimal numbers, or a {@code Double}, {@code
   * Float}, {@code String} or {@code Boolean}. Dates and times are casts of strings.
   */
  record Literal(Object value) implements Expression {}

  /**
   * A function or operator, in lower case. A cast is named "cast" and its type, as in "cast int".
   */
  record Call(String function, List<Expression> arguments) implements Expression {
    Call(String function, Expression... arguments) {
      this(function, List.of(arguments));
    }
  }
}
