package catalystbench.core.audit;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import scala.jdk.javaapi.CollectionConverters;

/** Finds what a query's top-level ORDER BY promises. */
final class RowOrder {
  /** What the analyzer may put above it. A subquery's sort has an alias above it. */
  private static final Set<String> ABOVE =
      Set.of("WithCTE", "GlobalLimit", "LocalLimit", "Offset", "Project");

  private RowOrder() {}

  /**
   * The columns whose sequence is fixed: none without an ORDER BY, and all if it sorts by something
   * that is no column of the result.
   */
  static List<Integer> keys(LogicalPlan analyzed) {
    LogicalPlan top = analyzed;
    while (ABOVE.contains(top.nodeName())) {
      top = top.children().last();
    }
    if (!(top instanceof Sort sort) || !sort.global()) {
      return List.of();
    }
    List<Attribute> output = CollectionConverters.asJava(analyzed.output());
    List<Integer> keys =
        CollectionConverters.asJava(sort.order()).stream()
            .map(
                order ->
                    IntStream.range(0, output.size())
                        .filter(i -> output.get(i).semanticEquals(order.child()))
                        .findFirst()
                        .orElse(-1))
            .toList();
    return keys.contains(-1) ? IntStream.range(0, output.size()).boxed().toList() : keys;
  }
}
