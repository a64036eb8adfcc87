package catalystbench.harness.filters;

import static java.util.stream.Collectors.toSet;

import catalystbench.harness.filters.Condition.Test;
import catalystbench.harness.filters.Condition.Unknown;
import catalystbench.harness.filters.Condition.Wrapped;
import catalystbench.harness.footers.FieldNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What Spark hands to a Parquet scan for a query, worked out without Spark.
 *
 * @param fields what must be read: the selected fields and the filter's
 * @param condition the whole filter
 * @param partitionFilter the part that is tested on folder names
 * @param pushed the part that reaches the Parquet reader, with Spark's inferred not-null tests
 * @param ideal what could reach it, if Spark saw through functions
 * @param doubts why the plan is not certain. If there are any, Spark skips at least what it says
 */
public record ScanPlan(
    List<Field> fields,
    Condition condition,
    Condition partitionFilter,
    Condition pushed,
    Condition ideal,
    List<String> doubts) {

  /** Takes a condition in Spark SQL, or an empty one. */
  public static ScanPlan of(TableSchema schema, List<Field> selected, String where) {
    Condition condition =
        where.isBlank() ? Condition.always() : new Binder(schema).bind(Parser.parse(where));
    Set<Field> fields = new LinkedHashSet<>();
    Set<String> doubts = new LinkedHashSet<>();
    Set<Field> conflicting = new HashSet<>();
    for (Field field : Stream.concat(selected.stream(), condition.fields().stream()).toList()) {
      Optional<Field> collection = schema.collectionAround(field.path());
      collection.ifPresent(
          whole ->
              doubts.add(
                  "how much of %s is needed for %s is not modelled"
                      .formatted(whole.name(), field.name())));
      fields.add(collection.orElse(field));
      schema
          .conflict(field)
          .ifPresent(
              conflict -> {
                doubts.add(conflict);
                conflicting.add(field);
                // From 4.1, Spark reads another field where a struct has none of those wanted
                // (SPARK-53535).
                fields.add(field.column());
              });
    }
    for (Field field : condition.fields()) {
      schema
          .surprise(field)
          .ifPresent(
              surprise -> {
                doubts.add(surprise);
                conflicting.add(field);
              });
    }
    condition
        .leaves()
        .filter(Unknown.class::isInstance)
        .forEach(leaf -> doubts.add(((Unknown) leaf).reason()));
    if (simplifiable(condition)) {
      doubts.add(
          "Spark's optimizer may simplify a filter that repeats a test, or tests a column that it also fixes with =");
    }

    List<Condition> certain =
        condition.conjuncts().stream()
            .filter(
                part ->
                    part.leaves().noneMatch(Unknown.class::isInstance)
                        && !holdsOpposites(part)
                        && Collections.disjoint(part.fields(), conflicting))
            .toList();
    List<Condition> pushed = new ArrayList<>();
    List<Condition> ideal = new ArrayList<>();
    for (Condition part : certain) {
      notNull(part).filter(test -> !test.field().partition()).ifPresent(pushed::add);
      Condition onData = keeping(part, field -> !field.partition());
      if (onData.leaves().allMatch(Test.class::isInstance)) {
        pushed.add(onData);
      }
      ideal.add(
          onData.replacingLeaves(
              leaf ->
                  leaf instanceof Wrapped wrapped
                      ? wrapped.equivalent().orElse(Condition.always())
                      : leaf));
    }
    ideal.addAll(pushed);
    return new ScanPlan(
        List.copyOf(fields),
        condition,
        keeping(Condition.all(certain), Field::partition),
        Condition.all(pushed),
        Condition.all(ideal),
        List.copyOf(doubts));
  }

  /** What the condition implies about these fields alone. */
  private static Condition keeping(Condition condition, Predicate<Field> wanted) {
    return condition.replacingLeaves(
        leaf -> leaf.fields().stream().allMatch(wanted) ? leaf : Condition.always());
  }

  private static Optional<Test> notNull(Condition part) {
    boolean implied =
        (part instanceof Test test && test.operator().impliesNotNull())
            || (part instanceof Wrapped wrapped && wrapped.impliesNotNull());
    return implied
        ? Optional.of(new Test(part.fields().get(0), Operator.NOT_NULL))
        : Optional.empty();
  }

  /** Spark's rules BooleanSimplification and ConstantPropagation need one of these to apply. */
  private static boolean simplifiable(Condition condition) {
    List<Condition> leaves = condition.leaves().filter(leaf -> !(leaf instanceof Unknown)).toList();
    return Set.copyOf(leaves).size() < leaves.size()
        || holdsOpposites(condition)
        || fixesAndTests(condition);
  }

  /** Such a part may fold to something weaker, as "a OR NOT a" does. */
  private static boolean holdsOpposites(Condition condition) {
    Set<Condition> leaves =
        condition.leaves().filter(leaf -> !(leaf instanceof Unknown)).collect(toSet());
    return leaves.stream().anyMatch(leaf -> leaves.contains(leaf.negated()));
  }

  private static boolean fixesAndTests(Condition condition) {
    if (condition instanceof Condition.All) {
      for (Condition part : condition.parts()) {
        if (part instanceof Test fixed
            && (fixed.operator() == Operator.EQUAL || fixed.operator() == Operator.SAME)
            && condition
                .leaves()
                .anyMatch(
                    other ->
                        !other.equals(fixed)
                            && other.fields().contains(fixed.field())
                            && !other.equals(new Test(fixed.field(), Operator.NOT_NULL)))) {
          return true;
        }
      }
    }
    return condition.parts().stream().anyMatch(ScanPlan::fixesAndTests);
  }

  /** Tells whether a leaf column is read, in a time that does not grow with the table's width. */
  public Predicate<String[]> reading() {
    Set<List<String>> paths =
        fields.stream()
            .filter(field -> !field.partition())
            .map(field -> Field.key(field.path()))
            .collect(toSet());

    return leaf -> {
      List<String> path = new ArrayList<>(leaf.length);
      boolean wanted = false;
      for (String part : leaf) {
        path.add(part.toLowerCase(Locale.ROOT));
        wanted = (wanted || paths.contains(path)) && !part.endsWith(FieldNames.UNUSED);
      }
      return wanted;
    };
  }

  /** The same plan with further reasons why it is not certain. */
  public ScanPlan doubting(List<String> more) {
    return new ScanPlan(
        fields,
        condition,
        partitionFilter,
        pushed,
        ideal,
        Stream.concat(doubts.stream(), more.stream()).toList());
  }
}
