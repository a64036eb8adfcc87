package catalystbench.harness.filters;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ValueType;
import catalystbench.harness.footers.ValueType.Kind;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The types that Spark infers from folder names, and which folders a filter keeps. */
public final class PartitionValues {
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");
  private static final Pattern FRACTION = Pattern.compile("[+-]?\\d*\\.\\d+");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIMESTAMP = Pattern.compile(DATE + " \\d\\d:\\d\\d:\\d\\d(\\.\\d)?");

  /** Might be a long decimal, a double in another notation, or a time of day. */
  private static final Pattern DOUBTFUL =
      Pattern.compile(
          "\\s*[+-]?(NaN|Infinity|[\\d.]+([eE][+-]?\\d+)?[dDfF]?|0[xX].*[pP].*|\\d+:\\d+:[\\d.]+)\\s*");

  private PartitionValues() {}

  public static ValueType type(FileTree tree, String column) {
    Set<ValueType> types =
        tree.files().stream()
            .flatMap(file -> requireNonNull(file.partition().get(column)).stream())
            .distinct()
            .map(PartitionValues::type)
            .collect(toSet());
    if (types.size() == 1) {
      return types.iterator().next();
    }
    if (types.contains(ValueType.of(Kind.STRING))) {
      return ValueType.of(Kind.STRING);
    }
    if (types.equals(Set.of(ValueType.integer(32), ValueType.of(Kind.DOUBLE)))) {
      return ValueType.of(Kind.DOUBLE);
    }
    return types.equals(Set.of(ValueType.integer(32), ValueType.integer(64)))
        ? ValueType.integer(64)
        : ValueType.of(Kind.OTHER);
  }

  private static ValueType type(String text) {
    if (INTEGER.matcher(text).matches()) {
      return ValueType.integer(new BigInteger(text).bitLength() < 32 ? 32 : 64);
    }
    if (FRACTION.matcher(text).matches()) {
      return ValueType.of(Kind.DOUBLE);
    }
    if (SqlValues.time(text).isPresent()
        && (DATE.matcher(text).matches() || TIMESTAMP.matcher(text).matches())) {
      return ValueType.of(DATE.matcher(text).matches() ? Kind.DATE : Kind.TIMESTAMP);
    }
    return ValueType.of(DOUBTFUL.matcher(text).matches() ? Kind.OTHER : Kind.STRING);
  }

  /** Takes a condition that tests partition columns only. */
  public static boolean keeps(Condition condition, FileTree.DataFile file) {
    if (condition instanceof Condition.Chosen chosen) {
      return chosen.inPartitions().contains(file.path().toAbsolutePath().normalize());
    }
    return condition
        .replacingLeaves(
            leaf -> {
              Condition.Test test = (Condition.Test) leaf;
              Optional<Object> value =
                  requireNonNull(file.partition().get(test.field().path().get(0)))
                      .map(text -> value(text, test.field().type().kind()));
              return SqlValues.passes(test, value) ? Condition.always() : Condition.never();
            })
        .equals(Condition.always());
  }

  private static Object value(String text, Kind kind) {
    return switch (kind) {
      case INTEGER -> Long.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DATE -> LocalDate.parse(text).toEpochDay();
      case TIMESTAMP -> SqlValues.micros(SqlValues.time(text).orElseThrow());
      case STRING, BOOLEAN, FLOAT, DECIMAL, TIMESTAMP_NTZ, TIMESTAMP_INT96, OTHER -> text;
    };
  }
}
