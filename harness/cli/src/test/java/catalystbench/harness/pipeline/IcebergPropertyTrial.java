package catalystbench.harness.pipeline;

import catalystbench.harness.footers.TableFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On random Iceberg tables with renamed columns, deletes and row lineage, Spark reads what is
 * predicted.
 */
class IcebergPropertyTrial {
  private static final String SMALL_GROUPS =
      "'write.parquet.row-group-size-bytes' = 30000, 'write.parquet.bloom-filter-enabled.column.l' = true, 'write.parquet.bloom-filter-max-bytes' = 1024";
  private static final String ON_READ =
      ", 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read'";

  @Test
  void exactPredictionsEqualTheAuditAndBoundsHold(@TempDir Path temp) throws IOException {
    new LakeDraws(new Lake(TableFormat.ICEBERG, temp))
        .verify(
            List.of(
                SMALL_GROUPS + ", 'format-version' = 3" + ON_READ,
                SMALL_GROUPS + ", 'format-version' = 2" + ON_READ,
                SMALL_GROUPS + ", 'format-version' = 3"),
            IcebergPropertyTrial::deleteByValue);
  }

  /**
   * Spark writes no equality deletes, as Flink does, so this commits one through Iceberg's own
   * library.
   */
  private static void deleteByValue(Path folder) throws IOException {
    Table table = new HadoopTables(new Configuration()).load(folder.toString());
    if (table.spec().isPartitioned()) {
      return;
    }
    int id = table.schema().findField("i").fieldId();
    MessageType schema =
        MessageTypeParser.parseMessageType("message table { optional int32 i = " + id + "; }");
    Path file = folder.resolve("data/by-value.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema).build()) {
      for (int value : List.of(10, 30, 70)) {
        writer.write(new SimpleGroup(schema).append("i", value));
      }
    }
    table
        .newRowDelta()
        .addDeletes(
            FileMetadata.deleteFileBuilder(table.spec())
                .ofEqualityDeletes(id)
                .withPath(file.toString())
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(3)
                .build())
        .commit();
  }
}
