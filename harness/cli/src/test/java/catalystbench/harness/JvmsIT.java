package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which JVMs a run starts, and with what. */
class JvmsIT {
  @TempDir private Path temp;

  @Test
  void aWarmCacheLeavesOneJvmAndItGetsTheLaunchersSettings() throws IOException {
    Path month = Fixtures.greenMonth(temp.resolve("green.parquet"), 1, "int32", false);
    Path first = Files.createDirectory(temp.resolve("my classes"));
    Path logs = Files.createDirectory(temp.resolve("jvms"));
    for (String out : List.of("cold", "warm")) {
      PathUtils.cleanDirectory(logs);
      ProcessBuilder command =
          Cli.process(
              List.of(),
              "run",
              "pruning/all-columns",
              "--no-timing",
              "--no-report",
              "--data",
              month,
              "--out",
              temp.resolve(out),
              "--conf",
              "spark.driver.extraClassPath=" + first,
              "--conf",
              "spark.driver.extraJavaOptions=-Dnote=\"two words\"");
      command
          .environment()
          .put(
              "JAVA_TOOL_OPTIONS",
              "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:+LogVMOutput -XX:LogFile="
                  + logs.resolve("%p.xml"));
      Cli.of(command).exits(0);
    }
    List<String> started = new ArrayList<>();
    for (File log : logs.toFile().listFiles()) {
      started.add(Files.readString(log.toPath()));
    }
    assertThat(started)
        .as("the harness and one more")
        .hasSize(2)
        .filteredOn(log -> log.contains("WorkerMain"))
        .singleElement()
        .asString()
        .contains("-Dnote=two words", "java.class.path=" + first + File.pathSeparator);
  }
}
