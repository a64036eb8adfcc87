package catalystbench.worker;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What is timed: the thing that a case does with its rows. */
public interface Work {
  Work DISCARD = (tables, rows) -> discard(rows);

  /** A write to Spark's noop sink. Each is optimized and planned anew, and reuses no shuffle. */
  static void discard(Dataset<Row> rows) {
    DeletionVectors.writable(rows).write().format("noop").mode("overwrite").save();
  }

  void run(Tables tables, Dataset<Row> rows);

  /** Brings about the state in which each execution starts, off the clock. */
  default void reset() {}

  /** Comes after the last execution of a turn. */
  default void end() {}

  /** The rows whose checksum is the case's answer, once the work has run. */
  default Dataset<Row> result(Tables tables, Dataset<Row> rows) {
    return rows;
  }

  /** The folder that it writes, if it does. */
  default String output(Tables tables) {
    return "";
  }
}
