package catalystbench.harness.inspection;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.Operator;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.filters.TableSchema;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.predictions.Predictor;
import catalystbench.harness.predictions.ScanReader;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Something in a filter that keeps Spark from using the metadata, and what to do about it. */
record PushdownBlocker(String cause, String remedy) {
  /** Iceberg's reader tests every type, so only a function hinders it. */
  static List<PushdownBlocker> in(ScanPlan plan, ScanReader reader, MessageType schema) {
    return plan.condition()
        .leaves()
        .flatMap(
            leaf ->
                (reader instanceof Predictor
                        ? of(leaf, schema)
                        : leaf instanceof Condition.Wrapped wrapped
                            ? ofFunction(wrapped, Optional.empty())
                            : Optional.<PushdownBlocker>empty())
                    .stream())
        .distinct()
        .toList();
  }

  private static Optional<PushdownBlocker> of(Condition leaf, MessageType schema) {
    if (leaf instanceof Condition.Wrapped wrapped) {
      return ofFunction(wrapped, ofType(wrapped.field()));
    }
    if (!(leaf instanceof Condition.Test test) || test.field().partition()) {
      return Optional.empty();
    }
    return ofType(test.field()).or(() -> ofTest(test, schema));
  }

  private static Optional<PushdownBlocker> blocker(String cause, String remedy) {
    return Optional.of(new PushdownBlocker(cause, remedy));
  }

  private static Optional<PushdownBlocker> ofFunction(
      Condition.Wrapped wrapped, Optional<PushdownBlocker> ofType) {
    String hidden = wrapped.function() + " hides " + wrapped.field().name() + " from the reader";
    if (wrapped.function().equals(Condition.Wrapped.TO_NUMBER)) {
      String name = wrapped.field().name();
      return blocker(
          "%s is a string that is compared with a number, so Spark casts it, and the cast hides it from the metadata"
              .formatted(name),
          wrapped
              .equivalent()
              .map(
                  same ->
                      "Write %s instead, which finds the same rows if all values have as many digits."
                          .formatted(text(same)))
              .orElse("Store " + name + " as a number."));
    }
    PushdownBlocker type = ofType.orElse(null);
    if (type != null) {
      return blocker(
          hidden + ", and " + type.cause(), type.remedy() + " Then compare the bare column.");
    }
    Optional<String> rewrite =
        wrapped.equivalent().map(same -> "Write " + text(same) + " instead.");
    return blocker(hidden, rewrite.orElse("Store the result as a column, and filter on that."));
  }

  private static Optional<PushdownBlocker> ofTest(Condition.Test test, MessageType schema) {
    String name = test.field().name();
    if (test.field().type().kind() == ValueType.Kind.BOOLEAN && test.operator().range()) {
      return blocker(
          "Spark's reader tests a boolean such as " + name + " only for equality",
          "Compare it with =.");
    } else if (test.values().size() > Predictor.IN_THRESHOLD) {
      String many = "more than " + Predictor.IN_THRESHOLD + " values";
      return blocker(
          test.operator() == Operator.IN
              ? "an IN list of " + many + " keeps every page of " + name + " between its extremes"
              : "Spark does not push NOT IN with " + many,
          "Raise spark.sql.parquet.pushdown.inFilterThreshold.");
    }
    Type type = TableSchema.typeIn(schema, test.field()).orElse(null);
    if (type == null || !type.isPrimitive() || Predictor.reaches(test, schema)) {
      return Optional.empty();
    }
    return ValueType.unsigned(type)
        ? blocker(
            name
                + " is unsigned, and Spark's reader tests no such column, even where the plan lists it as pushed",
            "Store it as a signed integer.")
        : blocker(
            "Spark pushes no test on " + name + ", which is " + ValueType.describe(type),
            "Rewrite it with Spark.");
  }

  private static Optional<PushdownBlocker> ofType(Field field) {
    if (field.type().kind() == ValueType.Kind.TIMESTAMP_NTZ) {
      return blocker(
          field.name()
              + " is a timestamp without a zone, which Spark's reader never tests, even where the plan lists it as pushed",
          "Store it as a UTC timestamp.");
    } else if (field.type().kind() == ValueType.Kind.TIMESTAMP_INT96) {
      return blocker(
          field.name()
              + " is stored as INT96, which has no usable statistics and which Spark never tests",
          "Write it with spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS.");
    }
    return Optional.empty();
  }

  private static String text(Condition condition) {
    return condition instanceof Condition.Test test
        ? test.text()
        : condition.parts().stream()
            .map(PushdownBlocker::text)
            .collect(joining(condition instanceof Condition.All ? " AND " : " OR "));
  }
}
