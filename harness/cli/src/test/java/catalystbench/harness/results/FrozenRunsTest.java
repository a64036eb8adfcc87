package catalystbench.harness.results;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.Fixtures;
import catalystbench.harness.StoredRun;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.ClaimSource;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.drawing.Figure;
import catalystbench.harness.figures.FigureCatalog;
import catalystbench.harness.figures.Style;
import catalystbench.harness.pipeline.DerivedFiles;
import catalystbench.harness.verdicts.Findings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runs that earlier releases published keep the numbers and verdicts that they were given. */
class FrozenRunsTest {
  private static final Path COURSE = Fixtures.ANALYSIS_1.resolve("course");

  @TempDir private Path temp;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "analysis-1/course",
        "analysis-1/compare",
        "analysis-4/course",
        "analysis-4/compare",
        "analysis-4/object"
      })
  void everyFigureAndNameIsWhat552f008Showed(String name) throws IOException {
    Path run = Fixtures.ANALYSIS_4.resolveSibling(name);
    Path shown = Fixtures.ANALYSIS_4.resolve("shown").resolve(name);
    assertThat(Cli.run("check", run).exits(0).out())
        .contains("as the release that stored this run judged them");
    assertThat(
            Cli.run("render", "--list", run)
                .exits(0)
                .out()
                .replaceAll(" +", " ")
                .lines()
                .collect(toSet()))
        // These were reworded. Their numbers stand under other names, and in the figures' CSV.
        .containsAll(
            Files.readAllLines(shown.resolve("names.txt")).stream()
                .filter(
                    line ->
                        !line.matches(
                            "(changes.headline No regression|table.claims|(caption|figure).(overview (A query|None of these)|break-even Caching does not|layouts The zone filter|warm-up A query)).*"))
                .toList());
    Map<String, String> drawn = drawn(run);
    try (Stream<Path> files = Files.list(shown)) {
      assertThat(files.filter(file -> file.toString().endsWith(".csv")))
          .isNotEmpty()
          .allSatisfy(
              file -> assertThat(file).hasContent(drawn.get(file.getFileName().toString())));
    }
  }

  private static Map<String, String> drawn(Path run) throws IOException {
    List<Findings> findings = DerivedFiles.readSound(List.of(run));
    return Stream.of(
            FigureCatalog.of(findings.get(0), Style.NONE),
            FigureCatalog.across(findings, Style.NONE))
        .flatMap(catalog -> catalog.figures().stream())
        .collect(toMap(figure -> figure.name() + ".csv", FrozenRunsTest::csv));
  }

  @ParameterizedTest
  @ValueSource(strings = {"course", "compare"})
  void theValuesAreThoseThat4d13654Showed(String name) throws IOException {
    Path run = Fixtures.ANALYSIS_1.resolve(name);
    assertSameNames(name, Cli.run("render", "--list", run));
    Map<String, String> drawn = drawn(run);
    // 552f008 replaced the other figures of 4d13654.
    for (String file :
        name.equals("course")
            ? List.of("columns.csv", "break-even.csv", "plan-fold.csv", "plan-combine.csv")
            : List.of("changes.csv", "versions.csv")) {
      assertThat(values(drawn.get(file)))
          .as(file)
          .containsExactlyInAnyOrderElementsOf(
              values(Files.readString(Fixtures.ANALYSIS_1.resolve("shown/" + name).resolve(file))));
    }
    assertThat(
            values(
                Files.readString(Fixtures.ANALYSIS_1.resolve("shown/" + name + "/overview.csv"))))
        .containsAll(values(drawn.get("overview.csv")));
  }

  /** Each line without the three columns of words. */
  private static List<List<String>> values(String csv) throws IOException {
    return CSVParser.parse(csv, CSVFormat.RFC4180).stream()
        .map(line -> line.toList().subList(3, line.size()))
        .toList();
  }

  private static String csv(Figure figure) {
    try {
      return figure.csv();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void assertSameNames(String name, Cli listed) throws IOException {
    int meanings = listed.exits(0).out().indexOf("Means");
    Set<String> lines =
        listed
            .out()
            .lines()
            .map(line -> StringUtils.left(line, meanings).replaceAll(" +", " ").strip())
            .collect(toSet());
    assertThat(Files.readAllLines(Fixtures.ANALYSIS_1.resolve("shown/" + name + "/names.txt")))
        .hasSizeGreaterThan(100)
        .allMatch(lines::contains);
  }

  /** On the class path of one command only. */
  public static final class LaterClaims implements ClaimSource {
    @Override
    public List<Claim> claims() {
      return List.of(
          Claim.of(
              "later.claim",
              Claim.Kind.RULE,
              "It came later",
              "pruning/report-columns",
              seen -> new Outcome(Optional.of(true), "it did", "", "")));
    }
  }

  private Cli withALaterClaim(Object... arguments) throws IOException {
    Path services = Files.createDirectories(temp.resolve("later/META-INF/services"));
    Files.writeString(services.resolve(ClaimSource.class.getName()), LaterClaims.class.getName());
    ProcessBuilder command = Cli.process(List.of(), arguments);
    int path = command.command().indexOf("-cp") + 1;
    command
        .command()
        .set(path, command.command().get(path) + File.pathSeparator + temp.resolve("later"));
    return Cli.of(command).exits(0);
  }

  @Test
  void aLaterClaimIsAskedOnlyOfARejudgedCopy() throws IOException {
    assertThat(
            withALaterClaim(
                    "check",
                    COURSE,
                    Fixtures.ANALYSIS_1.resolve("compare"),
                    Fixtures.EVERY_CASE.folder())
                .out())
        .doesNotContain("later.claim");
    assertSameNames("course", withALaterClaim("render", "--list", COURSE));
    assertThat(withALaterClaim("check", "--rejudge", "--out", temp.resolve("copy"), COURSE).out())
        .contains("later.claim");
  }

  @Test
  void aRejudgedCopyDividesTimesOfOneBatchOnly() {
    StoredRun copy = new StoredRun(temp.resolve("copy"));
    Cli.run("check", "--rejudge", "--out", copy.folder(), COURSE).exits(0);
    Cli.run("check", copy.folder()).exits(0);
    Function<StoredRun, List<List<String>>> interval =
        run ->
            run.select(
                "ratios.csv",
                "round(speedup_low::DOUBLE, 2), round(speedup_high::DOUBLE, 2)",
                "\"case\" = 'views/cached'");
    assertThat(interval.apply(new StoredRun(COURSE))).containsExactly(List.of("0.77", "1.0"));
    assertThat(interval.apply(copy)).containsExactly(List.of("0.73", "1.05"));
    assertThat(
            copy.select(
                "scans.csv",
                "* EXCLUDE (error, requests, listings, data_reads, predicted_reads)",
                "coalesce(error, requests, listings, data_reads, predicted_reads) IS NULL"))
        .isEqualTo(new StoredRun(COURSE).select("scans.csv", "*", "true"));
    Cli.run("check", "--rejudge", COURSE).refuses("--out");
    Cli.run("check", "--rejudge", "--out", copy.folder(), COURSE).refuses("already holds a run");
  }

  @Test
  void aLaterAnalysisIsRefused() throws IOException {
    Cli.run(
            "check",
            Fixtures.edited(
                Fixtures.FORMAT_1,
                temp.resolve("later"),
                "environment.csv",
                text -> text + "analysis,99\n"))
        .refuses("analysis 99", "Use a newer one");
  }

  @Test
  void aComparisonOfQueriesKeepsItsVerdictsAndItsAnswersAreChecked() throws IOException {
    Path run = Fixtures.ANALYSIS_4.resolve("sql");
    assertThat(Findings.read(run).changes())
        .extracting(change -> change.caseId() + " " + change.word())
        .containsExactly(
            "sql/cast regression",
            "sql/changed regression",
            "sql/equal equal",
            "sql/near equal",
            "sql/random unstable");
    assertThat(Cli.run("check", run).exits(0).out())
        .contains("answers equal in 2 of 5", "one gone: 1, 1; one new: 1, 0");
    Path hidden =
        Fixtures.edited(
            run,
            temp.resolve("hidden"),
            "changes.csv",
            text -> text.replaceFirst("regression,answer [^,]*", ","));
    assertThat(Cli.run("check", hidden).exits(1).out()).contains("verdict of sql/changed");
  }

  @Test
  void anEditedSpeedupOf552f008IsCaught() throws IOException {
    Path edited =
        Fixtures.edited(
            Fixtures.ANALYSIS_4.resolve("course"),
            temp.resolve("edited"),
            "ratios.csv",
            text -> text.replaceFirst(",5\\.1", ",6.1"));
    assertThat(Cli.run("check", edited).exits(1).out())
        .contains("speedup of pruning/report-columns");
  }

  @Test
  void casesThatWereLeftOutInOneLineAreStillNamed() throws IOException {
    Path edited =
        Fixtures.edited(
            Fixtures.ANALYSIS_4.resolve("sql"),
            temp.resolve("edited"),
            "environment.csv",
            text -> text + "comparison.left_out,sql/p sql/r\n");
    assertThat(Cli.run("check", edited).exits(0).out())
        .contains("2 left out", "Each of sql/p, sql/r is left out");
  }

  @Test
  void aClaimThatHasSinceChangedIsShownAsItWasJudged() {
    assertThat(Cli.run("check", Fixtures.ANALYSIS_4.resolve("course")).exits(0).out())
        .contains("Contradicted: A UDF defeats column pruning.")
        .doesNotContain("even if the UDF never uses it");
  }

  @Test
  void timesAreNotSaidToDifferWhereTheComparisonIsUndecided() throws IOException {
    Path run = Fixtures.ANALYSIS_4.resolve("compare");
    Path undecided =
        Fixtures.edited(
            run,
            temp.resolve("undecided"),
            "changes.csv",
            text -> text.replaceAll(",0\\.8\\d+,faster", ",1.2,inconclusive"));

    assertThat(FigureCatalog.across(List.of(Findings.read(undecided)), Style.NONE).figures())
        .extracting(Figure::title)
        .containsExactly("No case shown clearly differs in time across Spark versions");
  }
}
