package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.footers.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a long run meets. Each fault is real, and strikes while samples are being taken. */
class FaultTrial {
  private static final String CASE = "pruning/all-columns";

  @TempDir private Path temp;

  private Path folder() {
    return temp.resolve("run");
  }

  private ProcessBuilder timing(int seconds) {
    return Cli.process(
        List.of(),
        "run",
        CASE,
        "--rows",
        20_000,
        "--quick",
        "--warm-up",
        seconds,
        "--out",
        folder(),
        "--conf",
        "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1");
  }

  private Running sampling(ProcessBuilder command) throws IOException {
    Running run = new Running(command);
    Path samples = folder().resolve("samples.csv");
    run.await(
        "it has samples", () -> Files.exists(samples) && Files.readAllLines(samples).size() > 3);
    return run;
  }

  private void assertKeptAndPartial() {
    assertThat(new StoredRun(folder()).select("samples.csv", "nanos", "true"))
        .hasSizeGreaterThan(2);
    assertThat(Cli.run("check", folder()).exits(0).out()).contains("Status: partial", CASE);
    assertThat(Cli.run("report", folder(), "--out", temp.resolve("report")).exits(0).err())
        .contains("partial");
    assertThat(temp.resolve("report/index.html")).content().contains("Status: partial");
  }

  /** A shell's background job ignores INT, so this sends TERM, which the JVM handles alike. */
  @Test
  void anInterruptedRunIsKeptAndEndsItsWorkers() throws IOException {
    try (Running run = sampling(timing(600))) {
      List<ProcessHandle> workers = run.workers();
      assertThat(listeningAddresses(workers.get(0)))
          .hasSize(2)
          .allMatch(address -> address.endsWith("0100007F"));
      Path own = Path.of("/proc/" + workers.get(0).pid() + "/cwd").toRealPath();
      Running.signal("TERM", run.harness());
      assertThat(run.ended().err()).contains("marked partial").doesNotContain("Error", "\tat ");
      Running.awaitEnd(workers);
      assertThat(own.getParent()).doesNotExist();
    }
    assertKeptAndPartial();
  }

  /**
   * As Linux writes them: 127.0.0.1 is 0100007F. Spark's scheduler and block manager have one each.
   */
  private static List<String> listeningAddresses(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc/" + process.pid());
    String sockets = Cli.of(new ProcessBuilder("ls", "-l", proc + "/fd")).out();
    List<String> rows = new ArrayList<>();
    for (String table : List.of("tcp", "tcp6")) {
      Path file = proc.resolve("net/" + table);
      rows.addAll(Files.exists(file) ? Files.readAllLines(file) : List.of());
    }
    return rows.stream()
        .map(row -> row.strip().split(" +", -1))
        .filter(cells -> cells[3].equals("0A") && sockets.contains("socket:[" + cells[9] + "]"))
        .map(cells -> StringUtils.substringBefore(cells[1], ":"))
        .toList();
  }

  @Test
  void aKilledHarnessLeavesNoWorkerAndLetsTheNextRunIn() throws IOException {
    try (Running run = sampling(timing(600));
        Running second =
            new Running(
                Cli.process(
                    List.of(),
                    "run",
                    "no-such-case",
                    "--no-timing",
                    "--out",
                    temp.resolve("second")))) {
      second.await(
          "it waits", () -> second.printed().contains("Waiting for another catalyst-bench"));
      assertThat(second.workers()).isEmpty();
      List<ProcessHandle> workers = run.workers();
      Path own = Path.of("/proc/" + workers.get(0).pid() + "/cwd").toRealPath();
      Running.signal("KILL", run.harness());
      Running.awaitEnd(workers);
      second.ended().refuses("no-such-case");
      assertThat(own).exists();
      Cli.run("list").exits(0);
      assertThat(own.getParent()).doesNotExist();
    }
    assertKeptAndPartial();
  }

  @Test
  void aKilledHarnessLeavesNoForkOfJmh() throws IOException {
    try (Running run =
        new Running(
            Cli.process(
                List.of(),
                "jmh",
                "ColumnPruning",
                "-wi",
                1_000,
                "--rows",
                20_000,
                "--conf",
                "spark.driver.extraJavaOptions=-Ddb.password=hunter2"))) {
      run.await("it forks", () -> run.printed().contains("# Fork: 1") && run.workers().size() == 2);
      assertThat(run.printed()).contains("# VM options").doesNotContain("hunter2");
      List<ProcessHandle> workers = run.workers();
      Running.signal("KILL", run.harness());
      Running.awaitEnd(workers);
    }
  }

  @ParameterizedTest
  @CsvSource({"KILL, it ended with exit code 137", "STOP, it gave no answer for 40 seconds"})
  void aWorkerThatDiesOrHangsIsNamedWithItsLog(String signal, String cause) throws IOException {
    ProcessBuilder command = timing(600);
    command.environment().put("CATALYST_BENCH_TIMEOUT", "40");
    try (Running run = sampling(command)) {
      List<ProcessHandle> workers = run.workers();
      Running.signal(signal, workers.get(0));
      assertThat(run.ended().exits(3).err())
          .contains(cause, "Its log is " + folder().resolve("logs"));
      Running.awaitEnd(workers);
    }
    assertThat(new StoredRun(folder()).verdict(CASE)).isEqualTo("ok");
    assertKeptAndPartial();
  }

  @Test
  void aWorkerThatRunsOutOfMemorySaysSo() {
    Cli run =
        Cli.run(
            "run",
            CASE,
            "--rows",
            20_000,
            "--out",
            folder(),
            "--conf",
            "spark.driver.extraJavaOptions=-XX:MaxMetaspaceSize=30m");
    assertThat(run.exits(3).err())
        .contains("OutOfMemoryError", "Its log is " + folder().resolve("logs"));
  }

  /** A limit on the size of files fails a write half-way, as a full disk does. */
  @Test
  void aWriteThatFailsLeavesNoHalfLine() throws IOException {
    try (Running run = sampling(timing(600))) {
      long limit = Files.size(folder().resolve("samples.csv")) + 2_000;
      Cli.of(new ProcessBuilder("prlimit", "--pid", "" + run.harness().pid(), "--fsize=" + limit))
          .exits(0);
      assertThat(run.ended().exits(3).err())
          .contains("File too large", "If a disk is full")
          .doesNotContain("\tat ");
    }
    assertThat(folder().resolve("samples.csv")).content().endsWith("\n");
    assertKeptAndPartial();
  }

  @Test
  void aBusyMachineEarnsAWarningThatIsStored() throws IOException {
    String spinners =
        "while :; do :; done & ".repeat(Runtime.getRuntime().availableProcessors()) + "wait";
    try (Running run = sampling(timing(5));
        Running busy = new Running(new ProcessBuilder("sh", "-c", spinners))) {
      assertThat(run.ended().exits(0).err()).contains("Other programs used");
      assertThat(busy.workers()).isNotEmpty();
    }
    assertThat(Cli.run("check", folder()).exits(0).err()).contains("Other programs used");
  }

  @Test
  void germanBerlinAndANameThatDoesNotResolveChangeNoResult() throws IOException {
    Path hosts = Files.writeString(temp.resolve("hosts"), "127.0.0.1 localhost\n");
    ProcessBuilder odd =
        Cli.process(
            List.of(), "run", "views/sql", "--no-timing", "--rows", 20_000, "--out", folder());
    odd.environment()
        .putAll(
            Map.of(
                "TZ",
                "Europe/Berlin",
                "CATALYST_BENCH_CACHE",
                temp.resolve("cache").toString(),
                "JAVA_TOOL_OPTIONS",
                "-Duser.language=de -Duser.country=DE -Djdk.net.hosts.file=" + hosts));
    Cli.of(odd).exits(0);
    // This JVM is Turkish, in New York.
    Path other = temp.resolve("other");
    Cli.run("run", "views/sql", "--no-timing", "--rows", 20_000, "--out", other).exits(0);
    for (String file : List.of("scans.csv", "ratios.csv", "claims.csv", "evidence/ranges.csv")) {
      assertThat(folder().resolve(file)).hasSameBinaryContentAs(other.resolve(file));
    }
  }

  @Test
  void aCacheThatCannotBeWrittenToIsNamed() throws IOException {
    // Unlike a folder without permissions, this one refuses root too.
    ProcessBuilder command = timing(1);
    command
        .environment()
        .put(
            "CATALYST_BENCH_CACHE",
            Files.createFile(temp.resolve("file")).resolve("cache").toString());
    Cli.of(command).refuses("cannot be written to", "CATALYST_BENCH_CACHE");
  }

  @Test
  void tooManyFilesAreRefusedBeforeAnyIsRead() throws IOException {
    for (int i = 0; i <= FileTree.MAX_FILES; i++) {
      Files.createFile(temp.resolve(i + ".parquet"));
    }
    Cli.run("inspect", temp).refuses("more than 200,000 files");
  }
}
