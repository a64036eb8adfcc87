package catalystbench.harness.inspection;

import catalystbench.harness.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Schema;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A table that Spark would read at another version or place is refused, by inspect and by --table.
 */
class StaleTablesTest {
  @TempDir private Path temp;

  private void assertRefused(Path table, String... words) throws IOException {
    Cli.run("inspect", table).refuses(words);
    Cli.run(
            "run",
            "--sql",
            Files.writeString(temp.resolve("q.sql"), "SELECT * FROM t"),
            "--table",
            "t=" + table,
            "--out",
            temp.resolve("run"))
        .refuses(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'catalogManaged' | 'catalogManaged', 'inCommitTimestamp' | ",
        "'catalogOwned-preview' | 'catalogOwned-preview', 'inCommitTimestamp' | ",
        "'timestampNtz' | 'timestampNtz', 'coordinatedCommits-preview' | 'delta.coordinatedCommits.commitCoordinator-preview': 'dynamodb'"
      },
      quoteCharacter = '`')
  void aDeltaTableWhoseCommitsACatalogManages(String reading, String writing, String property)
      throws IOException {
    Files.writeString(
        Files.createDirectories(temp.resolve("t/_delta_log")).resolve("00000000000000000000.json"),
        """
        {'protocol': {'minReaderVersion': 3, 'minWriterVersion': 7, 'readerFeatures': [%s], 'writerFeatures': [%s]}}
        {'metaData': {'id': 't', 'format': {'provider': 'parquet', 'options': {}}, 'partitionColumns': [], 'configuration': {%s}, 'schemaString': '{\\'type\\':\\'struct\\',\\'fields\\':[]}'}}
        """
            .formatted(reading, writing, property == null ? "" : property)
            .replace('\'', '"'));

    assertRefused(temp.resolve("t"), "is catalog-managed", "old version");
  }

  @Test
  void aCopyOfAnIcebergTable() throws IOException {
    Path original = temp.resolve("original");
    new HadoopTables(new Configuration())
        .create(
            new Schema(Types.NestedField.optional(1, "id", Types.LongType.get())),
            original.toString());
    FileUtils.copyDirectory(original.toFile(), temp.resolve("copy").toFile());

    assertRefused(temp.resolve("copy"), "was copied or moved from " + original);
    assertRefused(
        temp.resolve("copy/metadata/v1.metadata.json"), "was copied or moved from " + original);
    Cli.run("inspect", Files.createSymbolicLink(temp.resolve("link"), original))
        .refuses("has no rows now");
  }
}
