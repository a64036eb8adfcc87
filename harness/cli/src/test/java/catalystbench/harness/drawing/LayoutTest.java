package catalystbench.harness.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Fixtures;
import catalystbench.harness.TimedRuns;
import catalystbench.harness.figures.FigureCatalog;
import catalystbench.harness.figures.Style;
import catalystbench.harness.pipeline.DerivedFiles;
import catalystbench.harness.text.Numerals;
import catalystbench.harness.verdicts.Findings;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;

/**
 * No text of any figure overlaps another or leaves the sheet, at any size, with long labels too.
 */
class LayoutTest {
  private record Written(String text, Rectangle2D bounds, double points) {}

  /** Notes where each string's glyphs land. */
  private static final class Spy extends SVGGraphics2D {
    final List<Written> written = new ArrayList<>();
    final List<String> clipped = new ArrayList<>();
    private final double pointsPerUnit;

    Spy(FigureLayout sheet) {
      super(document());
      pointsPerUnit = sheet.millimetres() / sheet.width() * 72 / 25.4;
    }

    @Override
    public void drawString(String text, float x, float y) {
      Rectangle2D glyphs =
          getFont()
              .createGlyphVector(new FontRenderContext(null, true, true), text)
              .getOutline(x, y)
              .getBounds2D();
      if (!text.isBlank()) {
        written.add(
            new Written(
                text,
                getTransform().createTransformedShape(glyphs).getBounds2D(),
                getFont().getSize2D() * pointsPerUnit));
        if (getClip() != null && !getClip().contains(glyphs)) {
          clipped.add(text);
        }
      }
    }
  }

  private static Document document() {
    try {
      return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new AssertionError(e);
    }
  }

  static List<Named<Figure>> figures() throws IOException {
    Path elsewhere = Fixtures.onAnotherCpu(Fixtures.scratch("elsewhere"));
    Path counted = Fixtures.scratch("counted");
    PathUtils.copyDirectory(Fixtures.EVERY_CASE.folder(), counted);
    Files.writeString(
        counted.resolve("evidence/work.csv"),
        """
        spark,case,execution,operator,metric,value
        4.2.0,rewrites/broadcast,1,Exchange #1,shuffle_bytes,524
        4.2.0,rewrites/broadcast-off,1,Exchange #1,shuffle_bytes,15666655
        4.2.0,rewrites/broadcast-off,1,stage #1,tasks,8
        4.2.0,rewrites/broadcast-off,1,stage #1,task_rows,20000
        4.2.0,rewrites/broadcast-off,1,stage #1,largest_task_rows,11000
        """);
    List<Figure> figures = new ArrayList<>();
    try (Stream<Path> published = Files.list(Fixtures.PUBLISHED)) {
      for (List<Path> folders :
          List.of(
              published.sorted().toList(),
              List.of(TimedRuns.FIRST.folder()),
              List.of(counted),
              List.of(Fixtures.ANALYSIS_1.resolve("compare")),
              List.of(Fixtures.ANALYSIS_4.resolve("compare")),
              List.of(Fixtures.FORMAT_1, elsewhere))) {
        List<Findings> runs = DerivedFiles.readSound(folders);
        runs.forEach(run -> figures.addAll(FigureCatalog.of(run, Style.NONE).figures()));
        figures.addAll(FigureCatalog.across(runs, Style.NONE).figures());
      }
    }

    return figures.stream()
        .flatMap(
            figure ->
                Stream.of(
                    Named.of(figure.name(), figure),
                    Named.of(figure.name() + " with long labels", lengthened(figure))))
        .toList();
  }

  /** Every text that an author can replace gets 40 characters, in words or without a break. */
  private static Figure lengthened(Figure figure) {
    Map<String, String> labels = new HashMap<>();
    figure.panels().stream()
        .flatMap(panel -> panel.words().stream())
        .filter(word -> !word.isEmpty() && !word.matches("never|reads none"))
        .forEach(
            word ->
                labels.putIfAbsent(
                    word,
                    StringUtils.rightPad(
                        labels.size() + "",
                        40,
                        labels.size() % 2 == 0
                            ? " Wie viele Zeilen Spark wirklich liest"
                            : "_pickup_datetime_WITH_zone")));
    return new Figure(
        figure.name(),
        figure.title(),
        figure.panels(),
        figure.note(),
        figure.source(),
        new Appearance(Optional.empty(), Appearance.USUAL.palette(), labels, Numerals.PLAIN));
  }

  @ParameterizedTest
  @MethodSource("figures")
  void noTextOverlapsOrIsClipped(Figure figure) throws IOException {
    for (Size size : Size.values()) {
      FigureLayout sheet = Theme.with(figure.look(), () -> FigureLayout.of(figure, size));
      Spy spy = new Spy(sheet);
      List<Written> texts =
          Theme.with(
              figure.look(),
              () -> {
                sheet.draw(spy);
                return spy.written;
              });
      String where = figure.name() + " at " + size;

      if (figure.name().equals("overview")) {
        assertThat(texts)
            .extracting(Written::text)
            .as("the chart's own ticks are seen too")
            .contains("1×");
      }
      assertThat(spy.clipped).as(where).isEmpty();
      assertThat(texts)
          .as(where)
          .hasSizeGreaterThan(3)
          .allMatch(
              text ->
                  new Rectangle2D.Double(0, 0, sheet.width(), sheet.height())
                      .contains(text.bounds()),
              "on the sheet");
      assertThat(
              texts.stream()
                  .flatMap(
                      one ->
                          texts.subList(texts.indexOf(one) + 1, texts.size()).stream()
                              .filter(other -> other.bounds().intersects(one.bounds()))
                              .map(other -> one.text() + " | " + other.text())))
          .as(where)
          .isEmpty();
      assertThat(texts)
          .as(where)
          .allMatch(text -> text.points() >= (size == Size.SLIDE ? 18 : 6), "large enough");
      if (size == Size.SLIDE) {
        assertThat(sheet.height()).as(where).isEqualTo(sheet.width() * 9 / 16);
      }
    }
  }

  @Test
  void altTextIsTwoShortSentencesAndOurColoursDifferInLightness() throws IOException {
    assertThat(figures())
        .extracting(figure -> figure.getPayload().altText())
        .allSatisfy(text -> assertThat(text.split("\\. ", -1)).as(text).hasSize(2))
        .allMatch(text -> text.length() < 280);
    assertThat(Appearance.USUAL.clash()).isEmpty();
  }

  @Test
  void everyFigureIsAmongThose() throws IOException {
    assertThat(figures()).extracting(Named::getName).containsAll(FigureCatalog.names());
  }
}
