package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.pipeline.DerivedFiles;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.verdicts.Findings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredComparisonTest {
  @TempDir private Path temp;

  @Test
  void storedRunsAreComparedAsFarAsTheyAreAlike() throws IOException {
    Path slower = Fixtures.tenTimesSlower(temp.resolve("slower"));
    StoredRun run = new StoredRun(temp.resolve("same machine"));
    assertThat(
            Cli.run("compare", Fixtures.FORMAT_1, slower, "--no-report", "--out", run.folder())
                .exits(1)
                .out())
        .contains("did not take turns", "Nothing exact differs");
    assertThat(run.select("changes.csv", "DISTINCT verdict, slowdown", "true"))
        .containsExactly(List.of("slower", "10"));
    Cli.run("check", run.folder()).exits(0);

    Path elsewhere =
        Fixtures.edited(
            slower,
            temp.resolve("elsewhere"),
            "environment.csv",
            text -> text.replace("cores,2", "cores,8"));
    assertThat(
            Cli.run(
                    "compare",
                    Fixtures.FORMAT_1,
                    elsewhere,
                    "--no-report",
                    "--out",
                    temp.resolve("a"))
                .exits(0)
                .out())
        .contains("times are not compared");
    Path otherData =
        Fixtures.edited(
            slower,
            temp.resolve("other"),
            "environment.csv",
            text -> text.replace("data.1.sha256,", "data.1.sha256,0"));
    assertThat(
            Cli.run(
                    "compare",
                    Fixtures.FORMAT_1,
                    otherData,
                    "--no-report",
                    "--out",
                    temp.resolve("b"))
                .exits(0)
                .out())
        .contains("different data");
  }

  @Test
  void readingTheSameDataTwiceIsARegression() throws IOException {
    // The second case's repeats are more than a tenth, but less than 64 KiB.
    Path twice =
        Fixtures.edited(
            Fixtures.EVERY_CASE.folder(),
            temp.resolve("twice"),
            "evidence/ranges.csv",
            text ->
                text.replaceAll(
                    "(?m)^.*,pruning/(report|smallest)-columns,requested,.*\\n", "$0$0"));
    DerivedFiles.write(twice, Findings.of(RunReader.read(twice)));
    StoredRun both = new StoredRun(temp.resolve("both"));
    assertThat(
            Cli.run(
                    "compare",
                    Fixtures.EVERY_CASE.folder(),
                    twice,
                    "--no-report",
                    "--out",
                    both.folder())
                .exits(1)
                .out())
        .contains("Bytes requested in all double");
    assertThat(both.select("changes.csv", "\"case\"", "verdict = 'regression'"))
        .containsExactly(List.of("pruning/report-columns"));
    assertThat(both.folder().resolve("index.html")).doesNotExist();
    Path older =
        Fixtures.edited(
            both.folder(),
            temp.resolve("older"),
            "environment.csv",
            text -> text.replaceFirst("analysis,\\d\\n", ""));
    assertThat(Findings.of(RunReader.read(older)).changes())
        .noneMatch(change -> change.fails(false));
  }
}
