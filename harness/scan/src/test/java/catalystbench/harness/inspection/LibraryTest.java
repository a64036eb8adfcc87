package catalystbench.harness.inspection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import catalystbench.harness.footers.ParquetFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's program, run from its text with this module and its libraries alone. */
class LibraryTest {
  @Test
  void tenLinesPredictAQuerysBytes(@TempDir Path temp) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int32 PULocationID; required double total_amount; required int64 other; }");
    Path file = temp.resolve("trips.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withRowGroupRowCountLimit(100)
            .build()) {
      for (int row = 0; row < 300; row++) {
        writer.write(
            new SimpleGroup(schema)
                .append("PULocationID", 131 + row / 100)
                .append("total_amount", row / 4.0)
                .append("other", (long) row));
      }
    }
    long wanted =
        ParquetFile.read(
            file,
            open ->
                open.rowGroups().get(1).getColumns().stream()
                    .limit(2)
                    .mapToLong(ColumnChunkMetaData::getTotalSize)
                    .sum());
    String program =
        StringUtils.substringBetween(
            Files.readString(Path.of("../../docs/inspect.md")), "```java\n", "```");
    assertThat(program.lines()).hasSizeLessThanOrEqualTo(10);
    assertThatThrownBy(() -> Class.forName("catalystbench.harness.results.Run"))
        .isInstanceOf(ClassNotFoundException.class);
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Files.writeString(temp.resolve("Predict.java"), program).toString(),
                file.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
        .endsWith("exactly " + wanted + " bytes\n");
  }
}
