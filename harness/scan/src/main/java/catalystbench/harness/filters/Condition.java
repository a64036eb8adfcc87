package catalystbench.harness.filters;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A filter whose names are resolved and whose NOTs are pushed to its leaves. */
public sealed interface Condition {
  static Condition always() {
    return new All(List.of());
  }

  static Condition never() {
    return new Any(List.of());
  }

  record All(List<Condition> parts) implements Condition {}

  record Any(List<Condition> parts) implements Condition {}

  /**
   * A bare field against constants of its own type.
   *
   * @param values longs for integers, days and microseconds; otherwise the type's own class
   */
  record Test(Field field, Operator operator, List<Object> values) implements Condition {
    Test(Field field, Operator operator, Object... values) {
      this(field, operator, List.of(values));
    }

    public String operands() {
      return values.stream()
              .limit(5)
              .map(value -> SqlValues.write(value, field.type()))
              .collect(joining(", "))
          + (values.size() > 5 ? ", …" : "");
    }

    public String text() {
      return field.name() + " " + operator.write(operands());
    }
  }

  /**
   * A test on a function of a field, which Spark does not push.
   *
   * @param source the expression, to tell it from others
   * @param equivalent the same test on the bare field, if there is one
   */
  record Wrapped(
      Field field,
      String function,
      boolean impliesNotNull,
      Object source,
      boolean negative,
      Optional<Condition> equivalent)
      implements Condition {
    /** The function that Spark puts around a string that meets a number. */
    public static final String TO_NUMBER = "a cast to a number";
  }

  /** Something that Spark may rewrite in ways that are not modelled. */
  record Unknown(List<Field> fields, String reason) implements Condition {}

  /**
   * A test on whole files, which Spark has evaluated. Both sets hold absolute paths.
   *
   * @param fields the partition columns that it tests
   * @param opened those of the files in the partitions that a table's file statistics leave
   */
  record Chosen(List<Field> fields, Set<Path> inPartitions, Set<Path> opened)
      implements Condition {}

  static Condition all(List<Condition> parts) {
    List<Condition> flat =
        parts.stream().flatMap(part -> part.conjuncts().stream()).distinct().toList();
    return flat.contains(never()) ? never() : flat.size() == 1 ? flat.get(0) : new All(flat);
  }

  static Condition any(List<Condition> parts) {
    List<Condition> flat =
        parts.stream()
            .flatMap(part -> part instanceof Any any ? any.parts().stream() : Stream.of(part))
            .distinct()
            .toList();
    return flat.contains(always()) ? always() : flat.size() == 1 ? flat.get(0) : new Any(flat);
  }

  default List<Condition> conjuncts() {
    return this instanceof All all ? all.parts() : List.of(this);
  }

  /** The parts of an AND or an OR; none for a leaf. */
  default List<Condition> parts() {
    return List.of();
  }

  default Stream<Condition> leaves() {
    return this instanceof All || this instanceof Any
        ? parts().stream().flatMap(Condition::leaves)
        : Stream.of(this);
  }

  default Stream<Test> tests() {
    return leaves().filter(Test.class::isInstance).map(Test.class::cast);
  }

  default List<Field> fields() {
    if (this instanceof Test test) {
      return List.of(test.field());
    }
    if (this instanceof Wrapped wrapped) {
      return List.of(wrapped.field());
    }
    return parts().stream().flatMap(part -> part.fields().stream()).distinct().toList();
  }

  default Condition replacingLeaves(UnaryOperator<Condition> replacement) {
    List<Condition> replaced =
        parts().stream().map(part -> part.replacingLeaves(replacement)).toList();
    return this instanceof All
        ? all(replaced)
        : this instanceof Any ? any(replaced) : replacement.apply(this);
  }

  default Condition negated() {
    if (this instanceof Test test) {
      return new Test(test.field(), test.operator().negated(), test.values());
    }
    if (this instanceof Wrapped wrapped) {
      return new Wrapped(
          wrapped.field(),
          wrapped.function(),
          wrapped.impliesNotNull(),
          wrapped.source(),
          !wrapped.negative(),
          wrapped.equivalent().map(Condition::negated));
    }
    List<Condition> negations = parts().stream().map(Condition::negated).toList();
    return this instanceof All ? any(negations) : this instanceof Any ? all(negations) : this;
  }
}
