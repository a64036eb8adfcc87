package catalystbench.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import catalystbench.harness.Cli;
import catalystbench.harness.StoredRun;
import catalystbench.harness.TimedRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page, as Chromium lays it out. */
class BrowserIT {
  /** The page has no script, so a frame around it reports what is shown. */
  private static final String FRAME =
      """
      <iframe src="report/index.html" width="%d" height="800" onload="
        const page = this.contentDocument;
        page.querySelectorAll('details').forEach(each => each.open = true);
        document.querySelector('pre').textContent = [
          'Overflow: ' + (page.documentElement.scrollWidth - page.documentElement.clientWidth),
          'Cut tables: ' + [...page.querySelectorAll('.table')].filter(each => each.scrollWidth > each.clientWidth).length,
          'Drawn: ' + [...page.images].filter(image => image.naturalWidth && image.alt).length,
          'Figure width: ' + page.images[0].naturalWidth,
          'Sections: ' + [...page.querySelectorAll('h2')].map(each => each.innerText),
          page.body.innerText].join(';')"></iframe><pre></pre>
      """;

  @TempDir private static Path temp;

  @BeforeAll
  static void report() throws IOException {
    assumeTrue(
        Cli.of(new ProcessBuilder("sh", "-c", "command -v chromium")).exit() == 0,
        "chromium is not installed");
    Cli.run("report", TimedRuns.FIRST.folder(), "--out", temp.resolve("report")).exits(0);
  }

  @ParameterizedTest
  @CsvSource({"1280, 692", "375, 336"})
  void thePageShowsTheRunAndFitsTheScreen(int screenPixels, int figurePixels) throws IOException {
    Path frame =
        Files.writeString(
            temp.resolve("frame.html"), FRAME.replace("%d", Integer.toString(screenPixels)));

    String shown =
        Cli.of(
                new ProcessBuilder(
                    "chromium",
                    "--headless",
                    "--no-sandbox",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--allow-file-access-from-files",
                    "--user-data-dir=" + temp.resolve("profile-" + screenPixels),
                    "--dump-dom",
                    frame.toUri().toString()))
            .exits(0)
            .out();

    assertThat(shown)
        .contains(
            "Overflow: 0;",
            "Cut tables: 0;",
            "Drawn: "
                + new StoredRun(temp.resolve("report"))
                    .select("figures/captions.csv", "figure", "true")
                    .size()
                + ";",
            "Figure width: " + figurePixels + ";",
            "Sections: Figures,Verdicts,Claims,Cases,Environment;",
            "Column pruning: selecting 3 of 19",
            "Every answer is right",
            "pushdown.never-skips",
            "PushedFilters",
            String.format(
                Locale.ROOT, "%,d", TimedRuns.FIRST.scan("pruning/report-columns", "data_bytes")));
    assertThat(temp.resolve("report/index.html"))
        .content(UTF_8)
        .doesNotContainPattern("(src|srcset|href)=\"(?!data:|#)");
  }
}
