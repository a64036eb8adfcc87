package catalystbench.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.DuckDb;
import catalystbench.harness.StoredRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names from a user's file stay text in every kind of output. */
class UsersTextIT {
  private static final List<String> NAMES =
      List.of("<script>alert(1)</script>", "a&b _c_ 5%|d", "=1+1");

  @TempDir private Path temp;

  @Test
  void columnsAndFileNamesStayText() throws IOException {
    Path month =
        DuckDb.write(
            temp.resolve("=<script>&_%|.parquet"),
            "SELECT TIMESTAMP '2024-01-01' + to_minutes(i) AS lpep_pickup_datetime, (i % 7)::INT AS PULocationID, i / 8 AS total_amount, "
                // The alt text names the largest column.
                + NAMES.stream()
                    .map(
                        name ->
                            (name.contains("&") ? "md5(i::VARCHAR)" : "i") + " AS \"" + name + "\"")
                    .collect(joining(", "))
                + " FROM range(2000) t(i)");
    StoredRun run = new StoredRun(temp.resolve("run"));
    Cli.run("run", "pruning/report-columns", "--data", month, "--no-timing", "--out", run.folder())
        .exits(0);

    assertThat(run.folder().resolve("index.html"))
        .content(UTF_8)
        .contains("&lt;script&gt;alert(1)", "=&lt;script&gt;&amp;_%|.parquet")
        .doesNotContain("<script");
    for (String figure : List.of("columns", "file-map")) {
      assertThat(Drawn.of(run.folder(), figure).texts()).containsAll(NAMES);
      assertThat(Drawn.of(run.folder(), figure).all("script")).isEmpty();
    }
    assertThat(run.select("figures/columns.csv", "item", "true")).contains(List.of("'=1+1"));
    assertThat(run.select("environment.csv", "value", "true"))
        .noneMatch(row -> row.get(0).startsWith("="));

    for (String name : List.of("a.md", "a.tex")) {
      Cli.run(
              "render",
              Files.writeString(
                  temp.resolve(name),
                  "{{run.data}}\n\n{{figure.columns}}\n\n{{pruning/all-columns.plan.analyzed}}\n"),
              run.folder(),
              "--out",
              temp.resolve("out"))
          .exits(0);
    }
    assertThat(Files.readString(temp.resolve("out/a.md")).replaceAll("(?s)```.*```", ""))
        .contains("=&lt;script&gt;&amp;\\_%\\|.parquet", "a&amp;b \\_c\\_ 5%\\|d")
        .doesNotContain("<script");
    assertThat(temp.resolve("out/a.tex"))
        .content(UTF_8)
        .contains(
            "=\\textless{}script\\textgreater{}\\&\\_\\%\\textbar{}.parquet",
            "a\\&b \\_c\\_ 5\\%\\textbar{}d")
        .doesNotContainPattern("[^\\\\][&_%]");
  }
}
