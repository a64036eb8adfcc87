package catalystbench.harness.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.DuckDb;
import catalystbench.harness.Fixtures;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyIT {
  @TempDir private Path temp;

  @Test
  void aFolderAsItReallyIsVerifies() throws IOException {
    Path root = temp.resolve("données 100%");
    DuckDb.write(
        Files.createDirectories(root.resolve("city=a%2Fb c")).resolve("one.parquet"),
        "SELECT range AS id, 'x' AS note FROM range(10)");
    DuckDb.write(
        Files.createDirectories(root.resolve("city=__HIVE_DEFAULT_PARTITION__"))
            .resolve("two.parquet"),
        "SELECT range AS id FROM range(20)");
    DuckDb.write(
        Files.createDirectories(root.resolve("city=Zürich")).resolve("three.parquet"),
        "SELECT range AS id FROM range(40)");
    for (String name :
        List.of("_SUCCESS", ".DS_Store", "notes.txt", "city=Zürich/.other.parquet.crc")) {
      Files.writeString(root.resolve(name), "no data");
    }
    JsonNode inspection =
        InspectTest.json(
            root, "--select", "id,note", "--where", "city = 'a/b c' OR city IS NULL", "--verify");
    assertThat(inspection.get("verification").get("rows_out").asLong()).isEqualTo(30);
    assertThat(inspection.get("verification").get("observed_bytes"))
        .isEqualTo(inspection.get("predicted_bytes"));
    assertThat(Cli.run("inspect", root, "--where", "city IS NULL").exits(0).out())
        .contains("skipped: its city fails the filter", "2 row groups by directory");
  }

  @Test
  void verifyFailsWhenPushdownChangesTheAnswer() throws IOException {
    Path file = Fixtures.greenMonth(temp.resolve("lying.parquet"), 1, "int32", true);
    Fixtures.editFooter(
        file,
        footer ->
            footer
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(1)
                .getMeta_data()
                .setStatistics(
                    new org.apache.parquet.format.Statistics()
                        .setMin_value(new byte[4])
                        .setMax_value(new byte[4])
                        .setNull_count(0)));
    assertThat(Cli.run("inspect", file, "--where", "PULocationID = 74", "--verify").exits(1).out())
        .contains("pushdown changes the answer");
  }
}
