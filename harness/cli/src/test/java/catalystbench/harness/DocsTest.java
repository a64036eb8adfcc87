package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The manual's numbers are those of the published runs. Each template's first line has its command.
 */
class DocsTest {
  private static final Path ROOT = Path.of("../..");

  static List<Path> templates() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("docs/templates"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("templates")
  void aRenderedPageIsUpToDate(Path template) throws IOException {
    String command =
        StringUtils.substringBetween(
            Files.readAllLines(template).get(0), "./catalyst-bench ", " -->");
    List<String> words = List.of(command.split(" ", -1));
    int out = words.indexOf("--out");
    List<Object> check = new ArrayList<>(List.of("render"));
    words.subList(1, out).forEach(path -> check.add(ROOT.resolve(path)));
    check.addAll(
        List.of("--check", ROOT.resolve(words.get(out + 1)).resolve(template.getFileName())));
    check.addAll(words.subList(out + 2, words.size()));

    assertThat(Cli.run(check.toArray()))
        .as("to mend it, run ./catalyst-bench " + command)
        .extracting(Cli::exit)
        .isEqualTo(0);
  }
}
