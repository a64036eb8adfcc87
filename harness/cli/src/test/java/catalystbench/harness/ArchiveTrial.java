package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code mvn package} makes, unpacked far from the checkout. */
class ArchiveTrial {
  @TempDir private Path temp;
  private Path installed;

  @BeforeEach
  void unpack() throws IOException {
    installed = Files.createDirectory(temp.resolve("my tools"));
    String name = "catalyst-bench-" + Build.version();
    Cli.of(
            new ProcessBuilder(
                "tar", "-xzf", "../target/" + name + ".tar.gz", "-C", installed.toString()))
        .exits(0);
    Files.createSymbolicLink(
        Files.createDirectory(temp.resolve("bin")).resolve("catalyst-bench"),
        Path.of("../my tools", name, "bin/catalyst-bench"));
  }

  private Cli shell(String script) throws IOException {
    ProcessBuilder command = new ProcessBuilder("bash", "-ec", script).directory(temp.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "PATH",
                temp.resolve("bin") + ":" + System.getenv("PATH"),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS",
                "-Dmaven.repo.local=" + System.getProperty("maven.repo.local"),
                "CATALYST_BENCH_CACHE",
                temp.resolve("my cache").toString()));
    return Cli.of(command).exits(0);
  }

  @Test
  void itRunsThroughALinkWritesNothingIntoItselfAndClearsOnlyItsOwnFiles() throws IOException {
    Fixtures.greenMonth(temp.resolve("green.parquet"), 1, "int32", false);
    shell("chmod -R a-w 'my tools'; touch before");
    Cli run = shell("catalyst-bench run pushdown/sorted --no-timing --data green.parquet");
    assertThat(run.out()).contains("Every answer is right", "Report: results/");
    assertThat(run.err()).doesNotContain("Building");
    assertThat(shell("find 'my tools' -newer before; chmod -R u+w 'my tools'").out()).isEmpty();

    Path mine = Files.writeString(temp.resolve("my cache/spark/notes.txt"), "mine");
    assertThat(shell("catalyst-bench cache").out()).containsPattern("Layouts +[1-9]");
    assertThat(shell("catalyst-bench cache --clear; catalyst-bench cache").out())
        .containsPattern("In all +0");
    assertThat(shell("find \"$CATALYST_BENCH_CACHE\" -type f").out().strip())
        .isEqualTo(mine.toString());
  }

  @Test
  void bashCompletesAnOption() throws IOException {
    String script =
        """
        set +e
        source <(catalyst-bench completion)
        COMP_WORDS=(catalyst-bench run --no-t) COMP_CWORD=2 COMP_LINE='catalyst-bench run --no-t'
        _complete_catalyst-bench
        echo "${COMPREPLY[@]}"
        """;
    assertThat(shell(script).out().strip()).isEqualTo("--no-timing");
  }

  @Test
  void inspectStartsFromAClassArchiveThatIsMadeOnceAndCleared() throws IOException {
    Fixtures.greenMonth(temp.resolve("green.parquet"), 1, "int32", false);
    // JDK 17 archives no class from a jar that has a space in its path.
    shell("mv 'my tools'/catalyst-bench-* plain");
    String inspect = "plain/bin/catalyst-bench inspect green.parquet --where 'PULocationID = 132'";

    Cli first = shell(inspect);
    Cli second = shell("JAVA_OPTS=-Xlog:class+load:file=loaded.txt " + inspect);

    assertThat(first.err()).contains("Preparing inspect");
    assertThat(second.err()).doesNotContain("Preparing");
    assertThat(second.out()).isEqualTo(first.out()).contains("Spark will read");
    assertThat(temp.resolve("loaded.txt"))
        .content()
        .containsPattern("\\.ParquetFileReader source: shared objects file");
    assertThat(
            shell(
                    "plain/bin/catalyst-bench cache --clear >&2; find \"$CATALYST_BENCH_CACHE\" -type f")
                .out())
        .isEmpty();
    assertThat(shell("CATALYST_BENCH_CACHE=/dev/null/none " + inspect).out())
        .isEqualTo(first.out());
  }
}
