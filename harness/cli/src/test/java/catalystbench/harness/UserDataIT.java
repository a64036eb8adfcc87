package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.support.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lesson on files that users bring. */
class UserDataIT {
  @TempDir private Path temp;

  @Test
  void oddPathsNullsStatisticsAndChangingTypesAllPass() throws IOException {
    Path folder = Files.createDirectory(temp.resolve("données 100% [old] {a,b}"));
    Fixtures.greenMonth(folder.resolve("février %20.parquet"), 2, "int32", false);
    Fixtures.greenMonth(folder.resolve("janvier*.parquet"), 1, "int64", false);
    Files.createFile(folder.resolve("_SUCCESS"));
    StoredRun run = new StoredRun(temp.resolve("résultats 1%"));
    Cli command =
        Cli.run("run", "--no-timing", "--data", folder, "--no-report", "--out", run.folder())
            .exits(0);

    assertThat(command.out()).contains("janvier*.parquet and 1 more").doesNotContain("GENERATED");
    assertThat(run.scan("views/sql", "rows_scanned")).isEqualTo(4_000);
    assertThat(run.scan("partition/one-zone", "rows_out")).isEqualTo(500);
    assertThat(
            run.select(
                "evidence/ranges.csv",
                "DISTINCT split_part(file, '/', 1)",
                "\"case\" = 'pushdown/no-statistics'"))
        .containsExactly(List.of("no-statistics"));
    try (Stream<Path> layouts = Files.list(Cache.ofUser().root().resolve("layouts"))) {
      Path derived =
          layouts
              .filter(path -> path.getFileName().toString().startsWith("no-statistics"))
              .findFirst()
              .orElseThrow();
      assertThat(
              DuckDb.number(
                  "SELECT count(stats_min_value) FROM parquet_metadata("
                      + DuckDb.literal(derived.resolve("*.parquet"))
                      + ")"))
          .isZero();
    }
  }
}
