package catalystbench.harness.templates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.Fixtures;
import catalystbench.harness.StoredRun;
import catalystbench.harness.TimedRuns;
import catalystbench.harness.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderTest {
  private static final StoredRun RUN = TimedRuns.FIRST;

  @TempDir private Path temp;

  private Cli render(String name, String text, Object... rest) throws IOException {
    return Cli.run(
        Stream.concat(
                Stream.of(
                    "render",
                    Files.writeString(temp.resolve(name), text),
                    "--out",
                    temp.resolve("out")),
                Stream.of(rest))
            .toArray());
  }

  @Test
  void valuesEqualTheCsvAndGeneratedDataIsNamed() throws IOException {
    render(
            "a.md",
            "\uFEFF{{pruning/report-columns.bytes}}, {{ pruning/report-columns.speedup }}\r\n",
            RUN.folder())
        .exits(0);

    assertThat(temp.resolve("out/a.md"))
        .content(UTF_8)
        .startsWith(
            String.format(
                Locale.ROOT,
                "%,d bytes, %.2f×\n",
                RUN.scan("pruning/report-columns", "data_bytes"),
                Double.valueOf(RUN.cell("ratios.csv", "pruning/report-columns", "speedup"))))
        .contains("generated data");
  }

  @Test
  void latexKeepsItsBracesAndGetsPdfFigures() throws IOException {
    render(
            "a.tex",
            "\\textbf{{{run.spark}}} {{\\bf x}} $a^{b^{2}}$ {{!run.spark}}\n{{table.speedups}}\n{{figure.overview}}\n\\end{document}\n",
            RUN.folder())
        .exits(0);

    assertThat(temp.resolve("out/a.tex"))
        .content(UTF_8)
        .contains(
            "\\textbf{" + Build.defaultSpark() + "} {{\\bf x}} $a^{b^{2}}$ {{run.spark}}",
            "\\begin{tabular}",
            "{figures/overview.pdf}")
        .endsWith("\\end{document}\n");
    assertThat(temp.resolve("out/figures/overview.pdf")).isNotEmptyFile();
  }

  @Test
  void anUnknownOrUnmeasuredNameIsAnErrorWithItsLine() throws IOException {
    render(
            "a.md",
            "fine\n{{pruning/report-columns.byts}}\n{{pruning/report-columns.speedup}}\n{{figure.warm-up}}\n{{run.spark}\n",
            Fixtures.EVERY_CASE.folder())
        .refuses(
            "a.md, line 2",
            "Did you mean pruning/report-columns.bytes?",
            "line 3: pruning/report-columns.speedup is not measured: it was not timed",
            "line 4: figure.warm-up is not measured",
            "line 5: a name lacks its closing");
    assertThat(temp.resolve("out")).doesNotExist();
  }

  @Test
  void severalRunsNeedANumberWhereTheyDiffer() throws IOException {
    render("a.md", "{{table.cases}}", RUN.folder(), TimedRuns.SECOND.folder())
        .refuses("1:table.cases");
    render("a.md", "{{2:table.cases}}", RUN.folder(), TimedRuns.SECOND.folder()).exits(0);
  }

  @ParameterizedTest
  @CsvSource({
    "'timing,full', 'timing,quick', quick",
    "'status,complete', 'status,partial', partial"
  })
  void aQuickOrPartialRunNeedsDraft(String before, String after, String kind) throws IOException {
    Path run =
        Fixtures.edited(
            RUN.folder(),
            temp.resolve("run"),
            "environment.csv",
            text -> text.replace(before, after));

    render("a.md", "{{run.spark}}", run).refuses(kind + " run", "--draft");
    render("a.md", "{{run.spark}}", run, "--draft").exits(0);
    assertThat(temp.resolve("out/a.md"))
        .content(UTF_8)
        .contains("Draft: these numbers come from a " + kind + " run");
  }

  @Test
  void checkFindsStaleTextAndStaleFigures() throws IOException {
    render("a.md", "{{run.data}}\n{{table.cases}}\n{{figure.overview}}\n", RUN.folder()).exits(0);
    Function<StoredRun, Cli> check =
        run ->
            Cli.run(
                "render", temp.resolve("a.md"), run.folder(), "--check", temp.resolve("out/a.md"));

    check.apply(RUN).exits(0);
    assertThat(check.apply(TimedRuns.SECOND).exits(1).out()).contains("STALE", "a.md, line ");
    Files.writeString(temp.resolve("out/figures/overview.csv"), "other");
    assertThat(check.apply(RUN).exits(1).out()).contains("overview.svg");
  }

  @Test
  void namesAreListedAndTheTemplateIsNeverOverwritten() throws IOException {
    assertThat(Cli.run("render", "--list", RUN.folder()).exits(0).out())
        .contains(
            "pruning/report-columns.speedup",
            "claim.views.cache.verdict",
            "figure.file-map",
            ".rows.peak");

    Cli.run(
            "render",
            Files.writeString(temp.resolve("a.md"), "{{run.spark}}"),
            RUN.folder(),
            "--out",
            temp)
        .refuses("the template itself");
    assertThat(temp.resolve("a.md")).hasContent("{{run.spark}}");
  }
}
