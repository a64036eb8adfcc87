package catalystbench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.pipeline.StorageChoice;
import catalystbench.harness.pipeline.Workspace;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.Cluster;
import catalystbench.protocol.Traffic;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on a real S3-compatible server on loopback. It needs SeaweedFS's weed on the PATH. */
class StoreTrial {
  private static final String FINDINGS =
      "\"case\", data_bytes, rows_scanned, rows_out, answer, verdict, data_reads";
  private static final String FOLDER = LoopbackStore.BUCKET + "/bench";

  @TempDir private static Path home;
  private static LoopbackStore store;
  private DelayingProxy proxy;
  private String secretKey = LoopbackStore.SECRET_KEY;
  @TempDir private Path temp;

  @BeforeAll
  static void start() throws IOException {
    store = new LoopbackStore(home);
  }

  @AfterAll
  static void stop() {
    store.close();
  }

  @BeforeEach
  void open() throws IOException {
    proxy = new DelayingProxy(store.port(), Duration.ZERO, Double.POSITIVE_INFINITY);
  }

  @AfterEach
  void close() throws IOException {
    proxy.close();
  }

  /** With an endpoint and static keys, so that nothing else is contacted. */
  private Stream<String> reaching() {
    return Stream.of(
            "endpoint=http://127.0.0.1:" + proxy.port(),
            "endpoint.region=us-east-1",
            "path.style.access=true",
            "aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider")
        .map(setting -> "spark.hadoop.fs.s3a." + setting);
  }

  private ProcessBuilder command(Object... arguments) {
    ProcessBuilder command = Cli.process(List.of(), arguments);
    reaching().forEach(setting -> command.command().addAll(List.of("--conf", setting)));
    command.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    command
        .environment()
        .putAll(
            Map.of(
                "AWS_ACCESS_KEY_ID",
                LoopbackStore.ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                secretKey,
                "AWS_EC2_METADATA_DISABLED",
                "true"));
    return command;
  }

  private Cli onStore(Object... arguments) throws IOException {
    return Cli.of(command(arguments));
  }

  @Test
  void theLessonReadsAndAnswersAsLocallyAndEveryRequestIsCounted() throws IOException {
    StoredRun local = new StoredRun(temp.resolve("local"));
    StoredRun run = new StoredRun(temp.resolve("run"));
    Cli.run("run", "--no-timing", "--no-report", "--rows", 20_000, "--out", local.folder())
        .exits(0);
    onStore(
            "run",
            "--quick",
            "--warm-up",
            0,
            "--rows",
            20_000,
            "--storage",
            FOLDER,
            "--out",
            run.folder())
        .exits(0);

    assertThat(run.select("scans.csv", FINDINGS, "true"))
        .hasSize(14)
        .isEqualTo(local.select("scans.csv", FINDINGS, "true"));
    assertEveryRequestIsCounted(run);
    assertNoSecret(run);
    assertThat(store.get("theirs/keep.txt")).isEqualTo("not ours");
    assertThat(proxy.requests)
        .filteredOn(seen -> seen.line().startsWith("PUT"))
        .isNotEmpty()
        .allMatch(seen -> seen.line().startsWith("PUT /trial/bench/catalyst-bench/"));
    assertNothingTemporaryIsLeft();
    assertThat(
            onStore(
                    "run",
                    "partition/one-zone",
                    "partition/write-flat",
                    "--no-timing",
                    "--rows",
                    20_000,
                    "--storage",
                    FOLDER,
                    "--out",
                    temp.resolve("again"))
                .exits(0)
                .err())
        .doesNotContain("Uploaded");
    assertThat(
            Cli.run(
                    "compare",
                    local.folder(),
                    run.folder(),
                    "--no-report",
                    "--out",
                    temp.resolve("both"))
                .exits(0)
                .out())
        .contains("on different storage");
  }

  /** Each Hadoop has an S3A of its own, and 3.3's has another SDK. */
  @ParameterizedTest
  @ValueSource(strings = {"3.5.10", "4.1.4"})
  void anOlderSparkReadsWithItsOwnHadoop(String spark) throws IOException {
    StoredRun run = new StoredRun(temp.resolve("run"));
    onStore(
            "run",
            "pushdown/sorted",
            "partition/one-zone",
            "--spark",
            spark,
            "--quick",
            "--warm-up",
            0,
            "--rows",
            20_000,
            "--no-report",
            "--storage",
            LoopbackStore.BUCKET + "/older",
            "--out",
            run.folder())
        .exits(0);

    assertThat(RunReader.read(run.folder()).evidence()).hasSize(4);
    assertEveryRequestIsCounted(run);
  }

  /**
   * By S3A in the audit, and by the proxy in each timed sample, which no recorder stands before.
   */
  private void assertEveryRequestIsCounted(StoredRun run) throws IOException {
    Run stored = RunReader.read(run.folder());
    for (Evidence audit : stored.evidence()) {
      Traffic all = audit.traffic().orElseThrow();
      assertThat(all.requests()).as(audit.key().caseId()).isEqualTo(all.reported());
      assertThat(stored.samples())
          .filteredOn(sample -> sample.key().equals(audit.key()))
          .isNotEmpty()
          .allSatisfy(
              sample -> {
                Instant from = sample.started().orElseThrow();
                assertThat(
                        proxy.requests.stream()
                            .filter(
                                seen ->
                                    !seen.when().isBefore(from)
                                        && seen.when()
                                            .isBefore(from.plusNanos(sample.nanos()).plusMillis(2)))
                            .count())
                    .as(sample.toString())
                    .isEqualTo(audit.traffic(Traffic.RUNNING).orElseThrow().requests());
              });
    }
  }

  /** The server itself keeps an emptied folder for a while. */
  private void assertNothingTemporaryIsLeft() throws IOException {
    for (String folder :
        Pattern.compile("temporary-[\\w-]+")
            .matcher(store.get("bench/catalyst-bench/"))
            .results()
            .map(MatchResult::group)
            .toList()) {
      assertThat(store.get("bench/catalyst-bench/" + folder + "/"))
          .doesNotContain(Cluster.MARKER, ".parquet");
    }
  }

  private void assertNoSecret(StoredRun run) throws IOException {
    for (File file : FileUtils.listFiles(run.folder().toFile(), null, true)) {
      assertThat(Files.readString(file.toPath(), StandardCharsets.ISO_8859_1))
          .as(file.toString())
          .doesNotContain(secretKey, LoopbackStore.ACCESS_KEY, "127.0.0.1:" + proxy.port());
    }
  }

  @Test
  void inspectReadsNoDataAndQueriesReadTheAddress() throws IOException {
    Path month = Fixtures.months().get(0);
    store.put("trips/month=1/a.parquet", Files.readAllBytes(month));
    store.put("trips/month=2/a.parquet", Files.readAllBytes(month));
    store.put("zones/zones.csv", "id;name\n132;JFK\n".getBytes(UTF_8));
    String address = LoopbackStore.BUCKET + "/trips";
    String predicted =
        Cli.run(
                "inspect",
                month,
                "--select",
                "total_amount",
                "--where",
                "PULocationID = 132",
                "--format",
                "csv")
            .exits(0)
            .out()
            .lines()
            .skip(1)
            .findFirst()
            .orElseThrow()
            .replace(month.toString(), "");

    assertThat(
            onStore(
                    "inspect",
                    address,
                    "--select",
                    "total_amount",
                    "--where",
                    "month = 1 AND PULocationID = 132",
                    "--format",
                    "csv")
                .exits(0)
                .out())
        .contains(address + "/month=1/a.parquet" + predicted);
    assertThat(proxy.deliveredBytes.get()).isLessThan(Files.size(month) / 4);
    assertThat(
            onStore("inspect", address, "--where", "hash(month) = hash(2)", "--verify")
                .exits(0)
                .out())
        .contains("the same by Spark's other reader");
    onStore("inspect", address + "-none").refuses(address + "-none holds no file");

    StoredRun run = new StoredRun(temp.resolve("run"));
    Path sql =
        Files.writeString(
            temp.resolve("q.sql"),
            "SELECT name, count(*) FROM trips JOIN zones ON id = PULocationID GROUP BY 1");
    onStore(
            "run",
            "--sql",
            sql,
            "--table",
            "trips=" + address,
            "--table",
            "zones=" + LoopbackStore.BUCKET + "/zones",
            "--no-timing",
            "--out",
            run.folder())
        .exits(0);
    assertThat(run.scan("sql/q", "rows_out")).isEqualTo(1);
    assertThat(run.scan("sql/q", "data_bytes")).isBetween(1L, Files.size(month) / 4);
    assertThat(run.scan("sql/q", "requests")).isPositive();
  }

  @Test
  void sparkWritesOnlyItsOwnFolder() throws IOException {
    Map<String, String> settings = new HashMap<>();
    reaching().forEach(setting -> settings.put(setting.split("=", 2)[0], setting.split("=", 2)[1]));
    settings.put("spark.hadoop.fs.s3a.access.key", LoopbackStore.ACCESS_KEY);
    settings.put("spark.hadoop.fs.s3a.secret.key", secretKey);
    String theirs = LoopbackStore.BUCKET + "/theirs";
    for (boolean auditing : List.of(true, false)) {
      StorageChoice storage = StorageChoice.of(Optional.empty(), List.of(theirs), Optional.empty());
      try (Workspace workspace =
          new Workspace(Terminal.silent(), List.of(), List.of(), Optional.empty(), storage)) {
        try (InWorker worker = new InWorker(workspace, Build.defaultSpark(), settings, auditing)) {
          assertThat(worker.sql("CREATE DATABASE theirs LOCATION '" + theirs + "'")).isEmpty();
          for (String write :
              List.of(
                  "INSERT OVERWRITE DIRECTORY '" + theirs + "' USING csv SELECT 7",
                  "CREATE TABLE theirs.t USING parquet AS SELECT 7",
                  "DROP DATABASE theirs CASCADE")) {
            assertThat(worker.sql(write)).as(write).contains("[WRITE_REFUSED]", theirs);
          }
        }
      }
    }
    assertThat(proxy.requests).isNotEmpty().allMatch(seen -> seen.line().matches("(GET|HEAD) .*"));
    assertThat(store.get("theirs/keep.txt")).isEqualTo("not ours");

    onStore(
            "run",
            "partition/write-flat",
            "--no-timing",
            "--no-report",
            "--rows",
            20_000,
            "--storage",
            FOLDER,
            "--out",
            temp.resolve("run"))
        .exits(0);
  }

  @Test
  void localTablesAndRewritesAreUploaded() throws IOException {
    Path month = Fixtures.months().get(0);
    StoredRun run = new StoredRun(temp.resolve("run"));
    onStore(
            "run",
            "--sql",
            Files.writeString(temp.resolve("q.sql"), "SELECT max(total_amount) FROM trips"),
            "--table",
            "trips=" + month,
            "--storage",
            FOLDER,
            "--no-timing",
            "--out",
            run.folder())
        .exits(0);

    assertThat(run.scan("sql/q", "data_bytes"))
        .isEqualTo(
            DuckDb.number(
                "SELECT sum(total_compressed_size) FROM parquet_metadata("
                    + DuckDb.literal(month)
                    + ") WHERE path_in_schema = 'total_amount'"));
    assertThat(
            onStore(
                    "advise",
                    month,
                    "--select",
                    "total_amount",
                    "--where",
                    "PULocationID = 132",
                    "--storage",
                    FOLDER,
                    "--no-timing")
                .exits(0)
                .out())
        .contains("Times are for an object store", "The winner is");
    assertNothingTemporaryIsLeft();
  }

  @Test
  void aMissingBucketAndARefusedKeyAreNamed() throws IOException {
    onStore("run", "--no-timing", "--storage", "s3a://absent/bench", "--out", temp.resolve("run"))
        .refuses("s3a://absent cannot be used", "bucket's name");
    secretKey = "another-secret-key";
    Cli refused = onStore("run", "--no-timing", "--storage", FOLDER, "--out", temp.resolve("run"));
    refused.refuses("Check your keys");
    assertThat(refused.err()).doesNotContain(secretKey);
  }

  @ParameterizedTest
  @EnumSource(names = {"DROPPING", "SILENT"})
  void aStoreThatFailsEndsTheRunAndKeepsIt(DelayingProxy.State fault) throws IOException {
    StoredRun run = new StoredRun(temp.resolve("run"));
    try (Running running =
        new Running(
            command(
                "run",
                "pruning/report-columns",
                "--quick",
                "--warm-up",
                600,
                "--rows",
                20_000,
                "--storage",
                LoopbackStore.BUCKET + "/failing",
                "--out",
                run.folder()))) {
      running.await(
          "samples are stored",
          () ->
              Files.exists(run.folder().resolve("samples.csv"))
                  && Files.readAllLines(run.folder().resolve("samples.csv")).size() > 3);
      proxy.state = fault;
      Instant failed = Instant.now();

      assertThat(running.ended().exits(3).err())
          .contains("the object store failed", "marked partial");
      System.out.println(
          "A store that is "
              + fault
              + " ended the run after "
              + Duration.between(failed, Instant.now()).toSeconds()
              + " s");
    }
    Cli.run("check", run.folder()).exits(0);
    assertNoSecret(run);
  }

  /** It prints the speedups, and leaves both runs in the build's folder. */
  @Test
  @EnabledIfSystemProperty(named = "timed", matches = "true")
  void theModelBesideADelayedStore() throws IOException {
    proxy.close();
    proxy = new DelayingProxy(store.port(), Duration.ofMillis(30), 90e6);
    Map<String, StoredRun> runs = new LinkedHashMap<>();
    for (String storage : List.of(FOLDER, "model:object")) {
      StoredRun run = new StoredRun(Fixtures.scratch("timed-" + runs.size()));
      ProcessBuilder command =
          command("run", "--workers", 3, "--storage", storage, "--out", run.folder());
      command.environment().remove("JAVA_TOOL_OPTIONS");
      Cli.of(command).exits(0);
      runs.put(storage, run);
    }
    runs.forEach(
        (storage, run) ->
            System.out.println(
                storage + ": " + run.select("ratios.csv", "\"case\", speedup", "true")));
    assertEveryRequestIsCounted(runs.get(FOLDER));
  }

  @Test
  void anOverwriteOnTheStoreIsComparedAndSendsNoWriteEvenWhenKilled() throws IOException {
    Path file = temp.resolve("a.parquet");
    DuckDb.write(file, "SELECT range AS id FROM range(5)");
    store.put("sales/a.parquet", Files.readAllBytes(file));
    String content = store.get("sales/a.parquet");
    String sales = LoopbackStore.BUCKET + "/sales";
    Path jobs =
        SqlIT.queries(
            temp.resolve("jobs"),
            "table",
            "create table c as table sales; insert overwrite sales select id * ${spark.side} from c",
            "path",
            "insert overwrite directory '"
                + LoopbackStore.BUCKET
                + "/theirs' using parquet select 1 as id");
    assertThat(
            onStore(
                    "compare",
                    "--sql",
                    jobs,
                    "--table",
                    "sales=" + sales,
                    "--conf",
                    "spark.side=1",
                    "--candidate-conf",
                    "spark.side=2",
                    "--no-timing",
                    "--no-report",
                    "--out",
                    temp.resolve("run"))
                .exits(1)
                .out())
        .contains("sql/table is a regression: in sales, ", "answers equal in 1 of 2");
    Path scratch = Files.createDirectory(temp.resolve("scratch"));
    ProcessBuilder endless =
        command(
            "run",
            "--sql",
            SqlIT.queries(
                temp.resolve("endless"),
                "q",
                "insert overwrite directory '"
                    + sales
                    + "' using parquet select hash(id) from range(99999999999)"),
            "--no-timing",
            "--out",
            temp.resolve("killed"));
    endless.command().add(1, "-Djava.io.tmpdir=" + scratch);
    try (Running running = new Running(endless)) {
      running.await("it writes", () -> JobsTrial.writes(scratch.toFile()));
    }
    assertThat(proxy.requests).isNotEmpty().allMatch(seen -> seen.line().matches("(GET|HEAD) .*"));
    assertThat(store.get("sales/a.parquet")).isEqualTo(content);
    assertThat(store.get("theirs/keep.txt")).isEqualTo("not ours");
  }

  /**
   * The variable that turns the instance's metadata service off stays set, so nothing else is
   * contacted.
   */
  @ParameterizedTest
  @ValueSource(strings = {"3.5.10", "4.2.0"})
  void aProfileInTheHomeFolderSuppliesTheKeys(String spark) throws IOException {
    store.put("profiled/a.parquet", Files.readAllBytes(Fixtures.months().get(0)));
    Files.writeString(
        Files.createDirectory(temp.resolve(".aws")).resolve("credentials"),
        "[default]\naws_access_key_id = wrong\naws_secret_access_key = wrong\n[work]\naws_access_key_id = %s\naws_secret_access_key = %s\n"
            .formatted(LoopbackStore.ACCESS_KEY, secretKey));
    ProcessBuilder command =
        command("inspect", LoopbackStore.BUCKET + "/profiled", "--spark", spark, "--no-spark");
    int provider = command.command().size() - 2;
    command.command().subList(provider, provider + 2).clear();
    command.environment().keySet().removeAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
    command
        .environment()
        .put("AWS_SHARED_CREDENTIALS_FILE", temp.resolve(".aws/credentials").toString());
    command
        .environment()
        .put("AWS_CREDENTIAL_PROFILES_FILE", temp.resolve(".aws/credentials").toString());

    Cli.of(command).refuses("Check your keys", "AWS_PROFILE");
    command.environment().put("AWS_PROFILE", "work");
    assertThat(Cli.of(command).exits(0).out())
        .contains("Spark will read", "fs.s3a.input.stream.type=classic");
  }
}
