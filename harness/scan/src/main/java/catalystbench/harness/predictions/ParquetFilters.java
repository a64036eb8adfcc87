package catalystbench.harness.predictions;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Condition.Test;
import catalystbench.harness.filters.Operator;
import catalystbench.harness.filters.TableSchema;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.footers.ValueType.Kind;
import java.lang.reflect.Constructor;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.LogicalInverseRewriter;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/**
 * Turns a condition into parquet-java's predicate for one file, leaving out what Spark leaves out.
 *
 * @param ideal whether to push everything that the file's metadata could answer instead
 * @param inThreshold the longest IN list that is pushed as an OR of equalities
 */
record ParquetFilters(MessageType schema, boolean ideal, int inThreshold) {

  Optional<FilterPredicate> translate(Condition condition) {
    if (condition instanceof Test test) {
      return TableSchema.typeIn(schema, test.field())
          .filter(type -> pushable(type) || (ideal && fitsUnsigned(test, type)))
          .flatMap(type -> test(test, type.asPrimitiveType()));
    }
    List<FilterPredicate> parts =
        condition.parts().stream().flatMap(part -> translate(part).stream()).toList();
    if (parts.isEmpty()
        || (condition instanceof Condition.Any && parts.size() < condition.parts().size())) {
      return Optional.empty();
    }
    return Optional.of(
        join(parts, condition instanceof Condition.All ? FilterApi::and : FilterApi::or));
  }

  /** A balanced tree, because parquet-java visits it by recursion. */
  private static FilterPredicate join(
      List<FilterPredicate> parts, BinaryOperator<FilterPredicate> operator) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : operator.apply(
            join(parts.subList(0, half), operator),
            join(parts.subList(half, parts.size()), operator));
  }

  private boolean pushable(Type type) {
    Kind kind = ValueType.of(type).kind();
    if (kind == Kind.OTHER || kind == Kind.TIMESTAMP_INT96) {
      return false;
    }
    boolean binaryDecimal =
        kind == Kind.DECIMAL
            && type.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    return !binaryDecimal && (ideal || kind != Kind.TIMESTAMP_NTZ);
  }

  /** Spark gives the values of a test on an unsigned column in a wider type. */
  private static boolean fitsUnsigned(Test test, Type type) {
    return ValueType.unsigned(type)
        && test.values().stream().allMatch(value -> value.toString().matches("\\d{1,9}"));
  }

  private Optional<FilterPredicate> test(Test test, PrimitiveType type) {
    ColumnPath path =
        ColumnPath.get(
            TableSchema.pathIn(schema, test.field()).stream()
                .map(Type::getName)
                .toArray(String[]::new));
    return switch (type.getPrimitiveTypeName()) {
      case INT32 ->
          ordered(test, column(Operators.IntColumn.class, path), value -> (int) whole(value, type));
      case INT64 ->
          ordered(test, column(Operators.LongColumn.class, path), value -> whole(value, type));
      case FLOAT -> ordered(test, column(Operators.FloatColumn.class, path), Float.class::cast);
      case DOUBLE -> ordered(test, column(Operators.DoubleColumn.class, path), Double.class::cast);
      case BOOLEAN ->
          test.operator().range()
              ? Optional.empty()
              : equality(test, column(Operators.BooleanColumn.class, path), Boolean.class::cast);
      case FIXED_LEN_BYTE_ARRAY, INT96 ->
          ordered(
              test,
              column(Operators.BinaryColumn.class, path),
              value -> padded((BigDecimal) value, type.getTypeLength()));
      case BINARY -> text(test, column(Operators.BinaryColumn.class, path));
    };
  }

  /** FilterApi's own factories split a name at every dot, even one that is part of the name. */
  private static <C> C column(Class<C> kind, ColumnPath path) {
    try {
      Constructor<C> constructor = kind.getDeclaredConstructor(ColumnPath.class);
      constructor.setAccessible(true);
      return constructor.newInstance(path);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("parquet-java has changed", e);
    }
  }

  private static long whole(Object value, PrimitiveType type) {
    if (value instanceof String unsigned) {
      return Long.parseLong(unsigned);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.unscaledValue().longValue();
    }
    boolean millis =
        type.getLogicalTypeAnnotation()
                instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time
            && time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS;
    return Math.floorDiv((Long) value, millis ? 1_000 : 1);
  }

  private static Binary padded(BigDecimal decimal, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[length - 1 - i] = decimal.unscaledValue().shiftRight(8 * i).byteValue();
    }
    return Binary.fromConstantByteArray(bytes);
  }

  private Optional<FilterPredicate> text(Test test, Operators.BinaryColumn column) {
    for (Test positive : List.of(test, (Test) test.negated())) {
      if (Set.of(Operator.STARTS_WITH, Operator.ENDS_WITH, Operator.CONTAINS)
          .contains(positive.operator())) {
        FilterPredicate match =
            FilterApi.userDefined(
                column, new TextMatch(positive.operator(), (String) test.values().get(0)));
        return Optional.of(
            positive.equals(test) ? match : LogicalInverseRewriter.rewrite(FilterApi.not(match)));
      }
    }
    return ordered(test, column, value -> Binary.fromString((String) value));
  }

  private <T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsLtGt>
      Optional<FilterPredicate> ordered(Test test, C column, Function<Object, T> stored) {
    if (!test.operator().range()) {
      return equality(test, column, stored);
    }
    T value = stored.apply(test.values().get(0));
    return Optional.ofNullable(
        Map.of(
                Operator.LESS,
                FilterApi.lt(column, value),
                Operator.LESS_OR_EQUAL,
                FilterApi.ltEq(column, value),
                Operator.GREATER,
                FilterApi.gt(column, value),
                Operator.GREATER_OR_EQUAL,
                FilterApi.gtEq(column, value))
            .get(test.operator()));
  }

  private <T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsEqNotEq>
      Optional<FilterPredicate> equality(Test test, C column, Function<Object, T> stored) {
    List<T> values = test.values().stream().map(stored).toList();
    if (values.isEmpty()) {
      return Optional.of(
          test.operator() == Operator.IS_NULL
              ? FilterApi.eq(column, null)
              : FilterApi.notEq(column, null));
    }
    boolean positive = Set.of(Operator.EQUAL, Operator.SAME, Operator.IN).contains(test.operator());
    if (values.size() > inThreshold && !ideal) {
      return positive ? Optional.of(FilterApi.in(column, new HashSet<>(values))) : Optional.empty();
    }
    return Optional.of(
        join(
            values.stream()
                .<FilterPredicate>map(
                    value ->
                        positive ? FilterApi.eq(column, value) : FilterApi.notEq(column, value))
                .toList(),
            positive ? FilterApi::or : FilterApi::and));
  }
}
