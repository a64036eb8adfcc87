package catalystbench.harness.filters;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a test does to one field. Each has its negation, so that NOT can be pushed to the leaves.
 */
public enum Operator {
  EQUAL("= %s"),
  NOT_EQUAL("<> %s"),
  LESS("< %s"),
  GREATER_OR_EQUAL(">= %s"),
  GREATER("> %s"),
  LESS_OR_EQUAL("<= %s"),
  SAME("<=> %s"),
  NOT_SAME("IS DISTINCT FROM %s"),
  IN("IN (%s)"),
  NOT_IN("NOT IN (%s)"),
  IS_NULL("IS NULL%s"),
  NOT_NULL("IS NOT NULL%s"),
  STARTS_WITH("starts with %s"),
  NOT_STARTS_WITH("does not start with %s"),
  ENDS_WITH("ends with %s"),
  NOT_ENDS_WITH("does not end with %s"),
  CONTAINS("contains %s"),
  NOT_CONTAINS("does not contain %s");

  private static final List<Operator> IN_PAIRS = List.of(values());

  private final String pattern;

  Operator(String pattern) {
    this.pattern = pattern;
  }

  Operator negated() {
    return IN_PAIRS.get(IN_PAIRS.indexOf(this) ^ 1);
  }

  /** The operator that says the same with its sides exchanged. */
  Operator mirrored() {
    return Map.of(
            LESS,
            GREATER,
            GREATER,
            LESS,
            LESS_OR_EQUAL,
            GREATER_OR_EQUAL,
            GREATER_OR_EQUAL,
            LESS_OR_EQUAL)
        .getOrDefault(this, this);
  }

  /** Whether Spark adds a not-null test when this stands at the top of a filter. */
  boolean impliesNotNull() {
    return !Set.of(SAME, NOT_SAME, IN, NOT_IN, IS_NULL, NOT_NULL).contains(this);
  }

  public boolean range() {
    return mirrored() != this;
  }

  String write(String operand) {
    return pattern.formatted(operand);
  }
}
