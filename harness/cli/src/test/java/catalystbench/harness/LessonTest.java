package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The course's lesson, from a stored run. */
class LessonTest {
  @ParameterizedTest
  @CsvSource({"Row group,row group", "Shuffle,shuffle", "Exchange,exchange", "UDF,udf", "RDD,rdd"})
  void aTermIsExplainedOnceInTheStepThatFirstUsesIt(String term, String use) {
    List<String> steps =
        List.of(
            Cli.run("lesson", "--run", Fixtures.EVERY_CASE.folder())
                .exits(0)
                .out()
                .split("\n(?=\\w+, step \\d+ of)", -1));
    Pattern used = Pattern.compile("(?i)\\b" + use + "[sd]?\\b");

    assertThat(steps)
        .filteredOn(step -> step.contains("  - " + term + ": "))
        .containsExactly(steps.stream().filter(used.asPredicate()).findFirst().orElseThrow());
  }
}
