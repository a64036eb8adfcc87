package catalystbench.harness.templates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import catalystbench.harness.Cli;
import catalystbench.harness.Fixtures;
import catalystbench.harness.StoredRun;
import catalystbench.harness.figures.Style;
import catalystbench.harness.pipeline.DerivedFiles;
import catalystbench.harness.text.Markup;
import catalystbench.harness.text.Numerals;
import catalystbench.protocol.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an author types, on the published run of the course. */
class AuthoringTest {
  private static final StoredRun RUN = new StoredRun(Fixtures.published("-course"));
  private static TemplateNames names;

  @TempDir private Path temp;

  @BeforeAll
  static void read() throws IOException {
    names =
        new TemplateNames(DerivedFiles.readSound(List.of(RUN.folder())), "figures/", Style.NONE);
  }

  private static String filled(String file, String text) {
    return new Template(Path.of(file), file.endsWith(".tex") ? Markup.LATEX : Markup.MARKDOWN, text)
        .fill(names, Numerals.PLAIN)
        .text();
  }

  private Cli render(String text, Object... options) throws IOException {
    return Cli.run(
        Stream.concat(
                Stream.of(
                    "render",
                    Files.writeString(temp.resolve("a.md"), text),
                    RUN.folder(),
                    "--out",
                    temp.resolve("out")),
                Stream.of(options))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      course.pruning.all_bytes | mb ; 50.0 MB
      course.pruning.all_bytes|mb|digits:2|locale de ; 49,95 MB
      course.pruning.all_bytes \\| number ; 49,951,108
      course.pruning.all\\_bytes | number | locale de ; 49.951.108
      course.pruning.all_bytes / course.pruning.report_bytes ; 2.52×
      course.pruning.report_bytes / course.pruning.all_bytes | percent ; 39.7%
      course.pruning.all_ms - course.pruning.report_ms ; 323 ms
      course.partition.write_ms | seconds ; 5.5 s
      course.pruning.all_ms / 8 | digits 0 ; 49 ms
      course.month.rows / course.month.zone_rows ; 20.4×
      run.rows / 1000 | digits 0 ; 2,965
      (1 - course.pruning.report_bytes / course.pruning.all_bytes) * 100 | digits 1 ; 60.3
      -3 * course.pruning.all_bytes | number | locale de ; -149.853.324
      1 - 25% * 2 | percent ; 50.0%
      pruning/report-columns.columns | words ; three
      course.month.rows / course.month.zone_rows | digits 0 | words ; twenty times
      pruning/report-columns.column_list ; tpep_pickup_datetime, PULocationID and total_amount
      rewrites/fold.plan.optimized | line 1 ; Project \\[tpep_pickup_datetime, PULocationID, total_amount\\]
      partition/one-zone.directories ; 1
      pruning/report-columns.columns ; 3
      pushdown/no-statistics.row_groups ; 3
      pushdown/no-statistics.rows.row_groups.3.rows ; 867,472
      pushdown/no-statistics.rows.row_groups.1.least ; none
      views/ten-rescans.bytes / views/rescan.bytes ; 10.0×
      """)
  void formatsAndArithmetic(String formula, String text) {
    assertThat(filled("a.md", "{{" + formula + "}}")).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      x|number ; x is not a name
      pruning/report-columns.byte\\_shar ; Did you mean pruning/report-columns.byte_share?
      pruning/report-columns.~byte_share ; broken by a space or a new line
      pruning/report-~columns.bytes ; broken by a space or a new line
      pruning/report-columns.bytes | mega ; is no format
      pruning/report-columns.time | mb ; mb is no format for
      pruning/report-columns.time + pruning/report-columns.bytes ; has no meaning
      pruning/report-columns.bytes / pruning/count.bytes ; divides by zero
      run.spark | digits 2 ; not one number
      run.rows | locale klingon ; is not one such as de
      (1 - partition/one-zone.byte_share * 100 ; needs a closing bracket
      run.rows % 2 ; where it needs + - * or /
      pruning/report-columns.speedup | words ; whole number
      rewrites/fold.plan.optimized | line 40 ; has no line 40
      require run.rows + 1 ; needs a comparison
      require pruning/count.bytes < pruning/report-columns.time ; has no meaning
      if run.rows > 1 ; has no {{end}}
      else ; belongs to no {{if}}
      ^run.rows ; is not a name
      require pruning.tme ; Did you mean claim.pruning.time.verdict?
      """)
  void whatLooksLikeANameIsFilledOrRefused(String formula, String words) {
    for (String file : List.of("a.md", "a.tex")) {
      assertThatThrownBy(() -> filled(file, "fine\n{{" + formula.replace('~', '\n') + "}}"))
          .hasMessageContaining(file + ", line 2: ")
          .hasMessageContaining(words);
    }
  }

  @Test
  void aLineOfAPlanIsFoundByItsText() {
    assertThat(filled("a.md", "`{{rewrites/fold.plan.optimized | line Filter}}`"))
        .isEqualTo("`Filter (isnotnull(total_amount) AND (total_amount > 5.0))`");
  }

  @Test
  void otherBracesStay() {
    String text = "{{< include a.qmd >}} {{\\bf x}} \\frac{{a}+b}{{2}} {{a / b}} {{1.5}}";

    assertThat(filled("a.tex", text)).isEqualTo(text);
  }

  @Test
  void aBlockKeepsTheIndentOfItsListItemOrQuotation() {
    assertThat(filled("a.md", "1. The plan: {{rewrites/fold.plan.optimized}}\n").lines().skip(1))
        .hasSizeGreaterThan(4)
        .allMatch(line -> line.startsWith("   "));
    assertThat(
            filled("a.md", "> - ```\n>   {{rewrites/fold.plan.optimized}}\n>   ```")
                .lines()
                .skip(1))
        .hasSize(4)
        .allMatch(line -> line.startsWith(">   "));
  }

  @Test
  void everythingThatTheLessonsPrintHasAName() {
    assertThat(
            filled(
                "a.md",
                "`{{pruning/report-columns.read_schema}}` `{{partition/one-zone.partition_filters}}` {{pruning/report-columns.column.PULocationID.share}} {{partition/one-zone.row_ratio}} {{partition/write.time}} {{pruning/all-columns.course_rule_time}} {{claim.partition.bytes.rule}}\n\n{{pushdown/sorted.rows.row_groups}}\n\n{{views/sql.code.python}}"))
        .contains(
            "`struct<tpep_pickup_datetime:timestamp_ntz,PULocationID:int,total_amount:double>`",
            "(PULocationID = 132)",
            "fewer by any amount",
            "| least | greatest |",
            "```python\n");
    assertThat(names.list().reworded(cell -> cell.isEmpty() ? "(empty)" : cell))
        .extracting(Markup.MARKDOWN::table)
        .asString()
        .doesNotContain("(empty)");
  }

  @Test
  void oneQuantityHasOneValue() {
    String everywhere = filled("a.md", "{{table.cases}}");
    for (List<String> pair :
        RUN.select("ratios.csv", "\"case\", control, speedup", "speedup IS NOT NULL")) {
      assertThat(everywhere.lines().filter(line -> line.startsWith("| " + pair.get(0) + " ")))
          .singleElement()
          .asString()
          .contains(filled("a.md", "| {{" + pair.get(0) + ".time}} |"));
      assertThat(filled("a.md", "{{" + pair.get(1) + ".time / " + pair.get(0) + ".time}}"))
          .isEqualTo(filled("a.md", "{{" + pair.get(0) + ".speedup}}"));
    }
    assertThat(filled("a.md", "{{claim.pruning.time.measured}}"))
        .startsWith(
            filled("a.md", "from {{pruning/all-columns.time}} to {{pruning/report-columns.time}}"));
  }

  @Test
  void aRequiredClaimStopsTheBuildWhenItDoesNotHold() throws IOException {
    assertThat(render("{{require pushdown.never-skips}}\nText\n").exits(1).out())
        .contains(
            "a.md, line 1",
            "requires pushdown.never-skips, and the run says otherwise. With its values, that reads: the verdict fails");
    assertThat(temp.resolve("out")).doesNotExist();
    assertThat(
            filled(
                "a.md",
                "One\n{{require pruning.schema}}  \n{{require pushdown.never-skips fails}}\nTwo"))
        .isEqualTo("One\nTwo");
  }

  @Test
  void notebooksAndQuartoAreTemplatesToo() {
    JsonNode cells =
        Json.read(
                filled(
                    "a.ipynb",
                    """
        {"cells": [{"cell_type": "markdown", "source": ["{{run.data}}\\n", "{{run.rows}}"]},
          {"cell_type": "code", "source": "print('{{run.data}}')\\n{{pruning/count.code.python}}"}], "nbformat": 4}"""),
                JsonNode.class)
            .path("cells");

    assertThat(cells.findValues("source"))
        .extracting(JsonNode::toString)
        .containsExactly(
            "[\"generated trips, not the course's\\n\",\"2,964,624\"]",
            "[\"print('generated trips, not the course\\\\'s')\\n\",\"result = trips.groupBy().count()\"]");
    assertThat(filled("a.qmd", "{{figure.columns}}"))
        .contains("(figures/columns.svg){#fig-columns fig-alt=\"");
    assertThatThrownBy(() -> filled("a.ipynb", "{")).hasMessageContaining("is not a notebook");
  }

  @Test
  void anAuthorChoosesCasesLabelsTitleAndPalette() throws IOException {
    Path style =
        Files.writeString(
            temp.resolve("style.txt"),
            "\uFEFF# Ours\r\nPalette = #112233\r\nTime = Время\r\n\r\n[overview]\r\ntitle = “Меньше читать”\r\ncases = rewrites/codegen, pruning/report-columns\r\npruning/report-columns = Столбцы <&>\r\nBytes = Баи\u0306ты\r\n");
    render("{{figure.overview}}", "--style", style, "--locale", "de").exits(0);

    assertThat(temp.resolve("out/figures/overview.svg"))
        .content(UTF_8)
        .contains(
            ">Меньше читать<",
            ">Время<",
            ">Байты<",
            ">Столбцы &lt;&amp;&gt;<",
            "rgb(17,34,51)",
            ">rewrites/codegen<",
            ">2,53×<")
        .doesNotContain("Caching");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [overveiw] | Did you mean overview?
      [overview]~titel = A | Did you mean title?
      [overview]~cases = pruning/report-colums | Did you mean pruning/report-columns?
      [overview]~cases = pruning/all-columns | it has no control
      [break-even]~cases = views/cached | cases of its own
      [overview]~title = 列 | the font has no 列
      title = A | belongs to one figure
      palette = #004488 #005500 | nearly as light
      font = style.txt | not a TrueType
      overview | neither [FIGURE] nor
      """)
  void aChoiceThatCannotBeHonouredIsRefused(String lines, String words) throws IOException {
    render(
            "{{figure.overview}}",
            "--style",
            Files.writeString(temp.resolve("style.txt"), lines.replace('~', '\n') + "\nBytes = B"))
        .refuses(words);
  }

  @Test
  void aConditionChoosesTextAndATimeCanLeaveItUnclear() throws IOException {
    assertThat(
            filled(
                "a.md",
                "{{if pruning/report-columns.byte_share < 50%}}\nLess\n{{if pruning.schema fails}}{{claim.pruning.schema.instead}}{{end}}!\n{{else}}\nMore {{figure.columns}}\n{{end}}\nEnd"))
        .isEqualTo("Less\n!\nEnd");
    String speedup = "pruning/report-columns.speedup > ";
    List<String> ends =
        RUN.select(
                "ratios.csv",
                "speedup_low::DOUBLE - 0.001, speedup::DOUBLE - 0.001, speedup_high::DOUBLE + 0.001",
                "\"case\" = 'pruning/report-columns'")
            .get(0);
    assertThat(
            ends.stream()
                .map(
                    limit ->
                        filled(
                            "a.md",
                            "{{if "
                                + speedup
                                + limit
                                + "}}yes{{else}}no{{unclear}}perhaps{{end}}")))
        .containsExactly("yes", "perhaps", "no");
    assertThat(render("{{if " + speedup + ends.get(1) + "}}yes{{else}}no{{end}}").exits(1).out())
        .contains("leaves this condition unclear");
    assertThat(render("{{require " + speedup + ends.get(1) + "}}").exits(1).out())
        .contains("leaves that unclear");
    render("{{require 2 < pruning/report-columns.speedup < 99 and run.rows = 2964624}}").exits(0);
    render("{{if run.rows < 0}}{{run.rowz}}{{end}}").refuses("Did you mean run.rows?");
  }
}
