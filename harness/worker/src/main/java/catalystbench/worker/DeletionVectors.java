package catalystbench.worker;

import catalystbench.worker.answers.Trees;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/**
 * Delta reads deletion vectors only in a scan that it has prepared, and prepares none below a write
 * to a sink such as noop.
 */
final class DeletionVectors {
  private DeletionVectors() {}

  /**
   * The same rows. If they come from such a table, they are optimized anew by themselves, which
   * prepares its scan.
   */
  @SuppressWarnings("unchecked")
  static Dataset<Row> writable(Dataset<Row> rows) {
    if (Trees.list(rows.queryExecution().analyzed().collectLeaves()).stream()
        .noneMatch(DeletionVectors::in)) {
      return rows;
    }
    try {
      return ConstructorUtils.invokeConstructor(
          rows.getClass(),
          rows.sparkSession(),
          rows.alias("prepared").queryExecution().optimizedPlan(),
          rows.encoder());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Spark's Dataset has changed", e);
    }
  }

  private static boolean in(LogicalPlan leaf) {
    return leaf instanceof LogicalRelation table
        && table.relation() instanceof HadoopFsRelation relation
        && Releases.has(relation.location(), "protocol")
        && String.valueOf(Releases.<Object>call(relation.location(), "protocol"))
            .contains("deletionVectors");
  }
}
