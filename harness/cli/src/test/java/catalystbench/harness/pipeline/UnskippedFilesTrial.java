package catalystbench.harness.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.support.Text;
import catalystbench.protocol.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each cause of a file that is not skipped is named, and its remedy saves what was promised. */
class UnskippedFilesTrial {
  private static final String URL = "https://shop.example/catalogue/departments/garden/";
  private static final String ROWS =
      "AS SELECT id, id AS late, concat('"
          + URL
          + "', lpad(id, 4, '0')) AS url, CAST(20240101 + id DIV 1000 AS STRING) AS day FROM range(0, 4000, 1, 4)";
  private static final String ONE_URL = "url = '" + URL + "2500'";

  @TempDir private Path temp;

  private JsonNode verified(String table, String where) {
    return Json.read(
        Cli.run(
                "inspect",
                temp.resolve(table),
                "--select",
                "id",
                "--where",
                where,
                "--verify",
                "--format",
                "json")
            .exits(0)
            .out(),
        JsonNode.class);
  }

  private static List<String> create(String clauses) {
    return List.of("CREATE TABLE # " + clauses + " " + ROWS);
  }

  private static String saved(JsonNode before, JsonNode after) {
    return Text.count(
        before.at("/verification/observed_bytes").asLong()
            - after.at("/verification/observed_bytes").asLong());
  }

  @Test
  void aDeltaLogLacksAColumnOrCutsItsStringsShort() throws IOException {
    Lake lake = new Lake(TableFormat.DELTA, temp);
    lake.write(
        Map.of(
            "plain",
                create("USING delta TBLPROPERTIES ('delta.dataSkippingStatsColumns' = 'id,url')"),
            "mended",
                create(
                    "USING delta TBLPROPERTIES ('delta.dataSkippingStatsColumns' = 'late,url', 'delta.dataSkippingStringPrefixLength' = 54)"),
            "partly",
                List.of(
                    create("USING delta TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = 1)")
                        .get(0),
                    "ALTER TABLE # SET TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = 2)",
                    "INSERT INTO # VALUES (1, 2500, '', '')")),
        IOConsumer.noop());

    assertThat(verified("plain", "late = 2500 AND " + ONE_URL).get("conclusion").toString())
        .contains(
            "The Delta log has no statistics for late in 4 of the 4 files that Spark opens. Add late to the table property delta.dataSkippingStatsColumns, and write the files again. Spark would then open 1 file instead of 4.",
            "keeps only the first 32 characters",
            "delta.dataSkippingStringPrefixLength to 54");
    for (String where : List.of("late = 2500", ONE_URL)) {
      JsonNode mended = verified("mended", where);
      assertThat(mended.get("files_opened").asInt()).isEqualTo(1);
      assertThat(mended.get("conclusion").toString()).doesNotContain("The Delta log");
    }
    assertThat(Cli.run("inspect", temp.resolve("partly"), "--where", "late = 2500").exits(0).out())
        .containsPattern("late +INT64 .* yes +1 of 5 ")
        .contains("for late in 4 of the 5 files", "open 2 files instead of 5");
  }

  @Test
  void icebergCutsStringsShortOrACastHidesAPartition() throws IOException {
    new Lake(TableFormat.ICEBERG, temp)
        .write(
            Map.of(
                "plain",
                    create(
                        "USING iceberg PARTITIONED BY (day) TBLPROPERTIES ('write.metadata.metrics.column.late' = 'counts')"),
                "mended",
                    create(
                        "USING iceberg PARTITIONED BY (day) TBLPROPERTIES ('write.metadata.metrics.column.url' = 'truncate(54)')")),
            IOConsumer.noop());

    JsonNode urls = verified("plain", ONE_URL);
    assertThat(urls.get("conclusion").toString())
        .contains(
            "only the first 16 characters",
            "write.metadata.metrics.column.url to truncate(54)",
            "open 1 file instead of 4, and read "
                + saved(urls, verified("mended", ONE_URL))
                + " bytes less");
    assertThat(urls.findValuesAsText("why"))
        .hasSize(4)
        .doesNotHaveDuplicates()
        .anyMatch(why -> why.matches(".*garden/1000 to .*garden/1999"));
    assertThat(verified("plain", "late = 2500").get("conclusion").toString())
        .contains("no statistics for late in 4 of the 4 files", "open 1 file instead of 4");

    JsonNode cast = verified("plain", "day = 20240102");
    assertThat(cast.get("exact").asBoolean()).isTrue();
    assertThat(cast.get("conclusion").toString())
        .contains(
            "day is a string that is compared with a number",
            "Write day = '20240102' instead",
            "leave " + saved(cast, verified("plain", "day = '20240102'")) + " more bytes unread");
  }
}
