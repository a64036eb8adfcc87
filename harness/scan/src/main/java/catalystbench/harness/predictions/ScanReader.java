package catalystbench.harness.predictions;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.schema.MessageType;

/** The rules by which one reader of Parquet skips data, under one query. */
public interface ScanReader {
  /** One reading for each row group. */
  List<RowGroupReading> predict(FileTree.DataFile location, ParquetFile file) throws IOException;

  /** The same reader, if the filter were written so that all of it reached the metadata. */
  ScanReader unhindered();

  /** Whether this part of the filter is tested on the metadata of a file with this schema. */
  boolean tests(Condition part, MessageType schema);
}
