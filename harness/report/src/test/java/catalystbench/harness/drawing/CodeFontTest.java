package catalystbench.harness.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.font.FontRenderContext;
import java.util.List;
import java.util.Random;
import org.apache.commons.lang3.RandomStringUtils;
import org.junit.jupiter.api.Test;

class CodeFontTest {
  @Test
  void aPlanBreaksBetweenTokens() {
    assertThat(CodeFont.wrap("Filter (isnotnull(a) AND isnotnull(discount))", 15 * 24))
        .containsExactly("Filter (isnotnull(a) AND", "isnotnull(discount))");
    assertThat(CodeFont.wrap("struct<pickup_time:timestamp>", 15 * 20))
        .containsExactly("struct<pickup_time:", "timestamp>");
  }

  @Test
  void noLetterIsLostAndNoLineIsTooWide() {
    Random random = new Random(7);
    for (int draw = 0; draw < 500; draw++) {
      String code =
          "x"
              + RandomStringUtils.random(
                  random.nextInt(120), 0, 12, false, false, "abcdefg (,.:".toCharArray(), random);
      double width = 60 + random.nextInt(600);

      List<String> lines = CodeFont.wrap(code, width);

      assertThat(String.join("", lines).replace(" ", "")).isEqualTo(code.replace(" ", ""));
      assertThat(lines)
          .allMatch(
              line ->
                  CodeFont.FONT
                          .getStringBounds(line, new FontRenderContext(null, true, true))
                          .getWidth()
                      <= width + 0.01);
    }
  }
}
