package catalystbench.harness.workers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScrubberTest {
  private final Scrubber scrubber =
      new Scrubber(
          List.of(
              Map.of(
                  "spark.hadoop.fs.s3a.encryption.key", "c2VjcmV0",
                  "spark.hadoop.fs.gs.auth.private.key", "first-line\nsecond-line",
                  "spark.driver.extraJavaOptions", "-Xss4m -Ddb.password=hunter2",
                  "spark.security.credentials.hive.enabled", "false")),
          List.of());

  @Test
  void aSecretIsHiddenWholeOrInPart() {
    assertThat(scrubber.scrub("c2VjcmV0, second-line and hunter2"))
        .isEqualTo("<hidden>, <hidden> and <hidden>");
  }

  @Test
  void aSwitchIsNoSecret() {
    assertThat(scrubber.scrub("isFinalPlan=false")).isEqualTo("isFinalPlan=false");
  }

  @Test
  void aClustersHostsAreHidden() {
    assertThat(scrubber.scrub("spark://alpha:7077 lost task 0.0 (beta.example executor 1)"))
        .isEqualTo("spark://<host> lost task 0.0 (<host> executor 1)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<b>x</b><i>y</i>",
        "<a><root>x</root></a>",
        "a/b/c",
        "(1 = 1) AND 4 / 2 / 1",
        "^/\\d+/x",
        "/rooted",
        "tab ab1"
      })
  void textThatIsNoPathOrSecretStays(String text) {
    assertThat(
            new Scrubber(
                    List.of(Map.of("spark.token.retries", "1", "spark.password", "ab")),
                    List.of(Path.of("/root")))
                .scrub(text))
        .isEqualTo(text);
  }

  @Test
  void pathsAndShortSecretsAreStillHidden() {
    Map<String, String> settings = Map.of("spark.password", "1234", "spark.secret", "ab");
    Scrubber own = new Scrubber(List.of(settings), List.of(Path.of("/my files")));
    assertThat(own.scrub("file:///my files/a.parquet, -Dlog=/var/log/x and ab"))
        .doesNotContain("my", "var", "ab")
        .contains("a.parquet");
    assertThat(own.setting("spark.password", settings)).isEqualTo("<hidden>");
  }
}
