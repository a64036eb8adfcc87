package catalystbench.harness.drawing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FlameGraphTest {
  private static FlameGraph.Frame frame(
      String name, double base, double candidate, FlameGraph.Frame... below) {
    return new FlameGraph.Frame(name, base, candidate, List.of(below));
  }

  @Test
  void everyBoxBelowTheTopHasANameAndASignedChange() throws IOException {
    FlameGraph graph =
        new FlameGraph(
            "",
            List.of(
                frame(
                    "slower",
                    100,
                    200,
                    frame(
                        "A.passesOn", 100, 200, frame("B.works", 90, 190), frame("C.tiny", 1, 2))),
                frame("faster", 200, 100)));
    ByteArrayOutputStream svg = new ByteArrayOutputStream();

    Svg.write(FigureLayout.of(new Figure("profile", "T", List.of(graph), "", ""), Size.PAGE), svg);

    assertThat(
            Pattern.compile("<text[^>]*>([^<]*)<")
                .matcher(svg.toString(UTF_8))
                .results()
                .map(text -> text.group(1)))
        .containsExactly("T", "slower", "+100 ms", "B.works", "+100 ms", "faster", "−100 ms");
  }
}
