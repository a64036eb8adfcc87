package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import catalystbench.course.lesson.LessonSteps;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.workers.Python;
import catalystbench.protocol.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The course in PySpark. It needs -Dpython=EXE, a Python with PySpark, pandas and nbconvert. */
class PythonIT {
  private static final String PYTHON = System.getProperty("python", "");
  private static final StoredRun RUN = new StoredRun(Fixtures.scratch("python"));

  @TempDir private Path temp;

  @BeforeAll
  static void audit() {
    if (PYTHON.isEmpty()) {
      System.out.println(
          "Skipped: the Python twins, the Python UDFs, --script and the notebook. To test them, give -Dpython=EXE, a Python with PySpark, pandas, pyarrow, ipykernel and nbconvert.");
      abort("no -Dpython");
    }
    Cli.run(
            "run",
            "course",
            "--python",
            PYTHON,
            "--no-timing",
            "--no-report",
            "--rows",
            20_000,
            "--out",
            RUN.folder())
        .exits(0);
  }

  @Test
  void everyTwinHasTheJavaPlanBytesAndAnswerOnTheSameSpark() throws IOException {
    StoredRun java = new StoredRun(temp.resolve("java"));
    Cli.run(
            "run",
            "course",
            "--spark",
            Python.of(PYTHON, temp).found().home(),
            "--no-timing",
            "--no-report",
            "--rows",
            20_000,
            "--out",
            java.folder())
        .exits(0);
    String columns = "\"case\", data_bytes, rows_scanned, answer, verdict";
    Findings python = Findings.of(RunReader.read(RUN.folder()));

    assertThat(RUN.select("scans.csv", columns, "true"))
        .containsAll(java.select("scans.csv", columns, "true"));
    assertThat(RunReader.read(java.folder()).evidence())
        .hasSizeGreaterThan(50)
        .allSatisfy(
            audit -> {
              Evidence twin = python.scan(audit.key()).orElseThrow().evidence();
              assertThat(twin.notes()).containsKey("code.python");
              assertThat(PrintedCode.comparable(twin.plan("physical")))
                  .as(audit.key().caseId())
                  .isEqualTo(PrintedCode.comparable(audit.plan("physical")));
            });
  }

  @Test
  void theClaimsAboutUdfsAndRddsAreJudgedOnPython() throws IOException {
    assertThat(
            RUN.select(
                "claims.csv",
                "claim || ' ' || verdict",
                "claim SIMILAR TO 'rewrites.(cheap|udf|rdd).*'"))
        .extracting(row -> row.get(0))
        .containsExactly(
            "rewrites.cheap-first holds",
            "rewrites.udf-pushdown holds",
            "rewrites.udf-pruning holds",
            "rewrites.udf-time unclear",
            "rewrites.rdd holds",
            "rewrites.rdd-time unclear");
    assertThat(
            RunReader.read(RUN.folder()).evidence().stream()
                .filter(audit -> audit.key().caseId().matches(".*/(python|arrow|pandas)-udf"))
                .map(
                    audit ->
                        audit.plan("physical").replaceFirst("(?s).*?(\\w+EvalPython).*", "$1")))
        .containsExactly("BatchEvalPython", "ArrowEvalPython", "ArrowEvalPython");
  }

  @Test
  void theNotebookRunsFromTopToBottom() throws IOException {
    Path notebook = temp.resolve("lesson.ipynb");
    Cli.run("lesson", "--run", RUN.folder(), "--notebook", notebook).exits(0);
    ProcessBuilder jupyter =
        new ProcessBuilder(
            PYTHON,
            "-m",
            "nbconvert",
            "--execute",
            "--to",
            "markdown",
            "--stdout",
            notebook.toString());
    jupyter
        .environment()
        .putAll(
            Map.of(
                "PYSPARK_PYTHON",
                PYTHON,
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "localhost",
                "PATH",
                Path.of(PYTHON).getParent() + ":" + System.getenv("PATH")));

    assertThat(StringUtils.countMatches(Cli.of(jupyter).exits(0).out(), "== Physical Plan =="))
        .isEqualTo(LessonSteps.of(Optional.empty()).size());
    Cli.run("lesson", "--run", RUN.folder(), "--notebook", notebook).refuses("may hold your work");
  }

  private Path script(String name, String text) throws IOException {
    return Files.writeString(temp.resolve(name + ".py"), text);
  }

  @Test
  void aScriptIsAuditedAndTimedAndOneThatRaisesShowsItsLine() throws IOException {
    StoredRun run = new StoredRun(temp.resolve("run"));
    Path month = Fixtures.months().get(0);
    script("rates", "def tip(total):\n    return total / 8\n");
    Cli command =
        Cli.run(
                "run",
                "--python",
                PYTHON,
                "--table",
                "trips=" + month,
                "--quick",
                "--warm-up",
                0,
                "--no-report",
                "--out",
                run.folder(),
                "--script",
                script(
                    "tips",
                    "\uFEFFfrom pyspark.sql import functions as F\r\nimport rates\r\n\r\ndef query(spark):\r\n    print('é')\r\n    return spark.table('trips').select(F.udf(rates.tip, 'double')('total_amount'))\r\n"),
                "--script",
                script(
                    "typo",
                    "def query(spark):\n    trips = spark.table('trips')\n    return trips.select('totl')\n"),
                "--script",
                script(
                    "task",
                    "from pyspark.sql import functions as F\n\ndef half(n):\n    return n // 0\n\ndef query(spark):\n    return spark.range(3).select(F.udf(half)('id'))\n"),
                "--script",
                script("syntax", "def query(spark)\n"),
                "--script",
                script("empty", "def query(spark):\n    pass\n"))
            .exits(1);

    assertThat(run.scan("python/tips", "data_bytes"))
        .isEqualTo(
            DuckDb.number(
                "SELECT sum(total_compressed_size) FROM parquet_metadata("
                    + DuckDb.literal(month)
                    + ") WHERE path_in_schema = 'total_amount'"));
    assertThat(run.select("samples.csv", "DISTINCT \"case\"", "true"))
        .containsExactly(List.of("python/tips"));
    assertThat(command.out())
        .contains(
            "UNRESOLVED_COLUMN",
            "typo.py, line 3, `return trips.select('totl')`",
            "ZeroDivisionError (task.py, line 4, `return n // 0`",
            "SyntaxError (syntax.py, line 1",
            "returns NoneType, not a DataFrame");
    assertThat(temp.resolve("__pycache__")).doesNotExist();
  }

  @Test
  void twoPythonsAreComparedAndNoneOutlivesAKilledCommand() throws IOException {
    Path mark = temp.resolve("mark");
    Path stuck =
        script(
            "stuck",
            "from pyspark.sql import functions as F\n\ndef spin(n):\n    open("
                + Json.write(mark.toString())
                + ", 'w').close()\n    while True:\n        pass\n\ndef query(spark):\n    spark.range(1).select(F.udf(spin)('id')).collect()\n");
    assertThat(
            Cli.run(
                    "compare",
                    "--python",
                    PYTHON,
                    "--candidate-python",
                    PYTHON,
                    "--script",
                    script("one", "def query(spark):\n    return spark.range(5)\n"),
                    "--no-timing",
                    "--no-report",
                    "--out",
                    temp.resolve("both"))
                .exits(0)
                .out())
        .contains("Answers equal in 1 of 1");

    try (Running running =
        new Running(
            Cli.process(
                List.of(),
                "run",
                "--python",
                PYTHON,
                "--script",
                stuck,
                "--no-timing",
                "--out",
                temp.resolve("run")))) {
      running.await("the UDF spins", () -> Files.exists(mark));
      List<ProcessHandle> processes = running.workers();
      assertThat(processes)
          .filteredOn(each -> each.info().command().orElse("").contains("python"))
          .hasSizeGreaterThan(2);
      Running.signal("KILL", running.harness());
      Running.awaitEnd(processes);
    }
  }

  /** The real Python, with one package hidden or replaced by what lies in a folder before it. */
  private Cli withPackage(String name, String source) throws IOException {
    Path folder = Files.createDirectories(temp.resolve(name).resolve(name));
    Files.writeString(folder.resolve("__init__.py"), source);
    ProcessBuilder command =
        Cli.process(
            List.of(),
            "run",
            "course",
            "--python",
            PYTHON,
            "--rows",
            20_000,
            "--out",
            temp.resolve("run"));
    command.environment().put("PYTHONPATH", temp.resolve(name).toString());
    return Cli.of(command);
  }

  @Test
  void aPythonThatLacksSomethingSaysWhatToInstall() throws IOException {
    withPackage("pyspark", "raise ImportError()").refuses("has no PySpark", "pip install pyspark");
    withPackage("pandas", "raise ImportError()").refuses("has no pandas", "pip install pandas.");
    Cli.run("run", "--python", temp.resolve("none")).refuses("is no program");
  }
}
