package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.support.Build;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CommandsIT {
  @Test
  void helpAndVersion() {
    assertThat(Cli.run("--help").exits(0).out()).contains("run", "list", "check", "jmh");
    assertThat(Cli.run("run", "--help").exits(0).out()).contains("--no-timing");
    assertThat(Cli.run("--version").exits(0).out()).contains(Build.version());
  }

  @Test
  void selectingACaseBringsItsControl() {
    assertThat(
            Cli.run("list", "*/one-z*")
                .exits(0)
                .out()
                .lines()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(' '))))
        .containsExactly("partition/all-zones", "partition/one-zone");
    assertThat(Cli.run("list", "lesson").exits(0).out().lines().skip(1)).hasSize(14);
  }

  @Test
  void everyJmhParameterNamesACase() {
    String cases = Cli.run("list").exits(0).out();
    assertThat(
            Pattern.compile("\\w+/[\\w.-]+")
                .matcher(Cli.run("jmh", "-lp").exits(0).out())
                .results()
                .map(match -> match.group() + " "))
        .hasSizeGreaterThanOrEqualTo(14)
        .allMatch(cases::contains);
  }

  @Test
  void benchmarksRunForkedUnderJmhsOwnCommandLine() {
    String out =
        Cli.run(
                "jmh",
                "--rows",
                20_000,
                "ColumnPruning",
                "-p",
                "caseId=pruning/report-columns",
                "-f",
                1,
                "-wi",
                0,
                "-i",
                1,
                "-bm",
                "ss",
                "-jvmArgs",
                "-XX:TieredStopAtLevel=1")
            .exits(0)
            .out();
    assertThat(out)
        .contains("# Fork: 1 of 1")
        .containsPattern("# VM options: .*--add-opens.* -XX:TieredStopAtLevel=1")
        .containsPattern("ColumnPruningBenchmark.query +pruning/report-columns +ss")
        .doesNotContain("WARN ");
    Cli.run("jmh", "NoSuchBenchmark").refuses("no benchmark matches");
  }
}
