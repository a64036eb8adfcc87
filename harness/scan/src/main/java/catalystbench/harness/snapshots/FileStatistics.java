package catalystbench.harness.snapshots;

import catalystbench.harness.filters.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The range of each column that a table's metadata keeps for each file, so that files can stay
 * unopened.
 */
public interface FileStatistics {
  /** Such as "The Delta log". */
  String keeper();

  /** Whether it has this leaf column's range in that file; none if that cannot be told. */
  Optional<Boolean> has(Path file, List<String> column);

  /** How many characters it keeps of a string. */
  int characters(Field field);

  /** The step that gives new files a range of these columns. */
  String toKeep(List<Field> fields);

  /** The step that keeps so many characters of this one. */
  String toKeep(Field field, int characters);
}
