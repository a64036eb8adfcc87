package catalystbench.harness.footers;

import java.util.List;
import java.util.Optional;
import org.apache.parquet.schema.Type;

/** What a table now calls the fields that its files store, perhaps under other names. */
public interface FieldNames {
  /** For files whose own names count. */
  FieldNames STORED = path -> Optional.of(path.get(path.size() - 1).getName());

  /**
   * Ends the name of a field that a file has and its table has not, such as one that was dropped.
   */
  String UNUSED = " (not in the table)";

  /**
   * None if the table has no such field.
   *
   * @param path from the column to the field, without the levels that lists and maps add
   */
  Optional<String> of(List<Type> path);
}
