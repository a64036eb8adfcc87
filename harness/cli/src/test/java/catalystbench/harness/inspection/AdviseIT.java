package catalystbench.harness.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.DuckDb;
import catalystbench.harness.support.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseIT {
  @TempDir private Path temp;

  private Path shuffled() {
    return DuckDb.write(
        temp.resolve("it's \"mine\".parquet"),
        "SELECT range * 7919 % 20000 AS id, range % 5 AS shop FROM range(20000)");
  }

  @Test
  void sortingWinsForAKeyWithTooManyValuesToPartitionBy() throws IOException {
    Path file = shuffled();
    String before = Sha256.of(file);
    String out =
        Cli.run("advise", file, "--where", "id BETWEEN 100 AND 200", "--no-timing").exits(0).out();
    assertThat(out)
        .contains(
            "The winner is sorted",
            ".sortWithinPartitions(\"`id`\")",
            "it's \\\"mine\\\".parquet",
            "20,000 distinct values, past the limit of 1,000");
    assertThat(out.lines().skip(1).limit(4).map(line -> line.replaceFirst(" .*", "")))
        .startsWith("sorted")
        .contains("source", "statistics", "bloom");
    assertThat(Sha256.of(file)).isEqualTo(before);
    assertThat(temp.toFile().list()).hasSize(1);
  }

  @Test
  void aFilterIsNeeded() {
    Cli.run("advise", shuffled()).refuses("--where");
  }
}
