package catalystbench.harness.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final Csv CSV = new Csv("x.csv", "name,count");

  @TempDir private Path run;

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "'=1+1", "-a", "@a", "'quoted'", "a,\"b\"\nc", "é"})
  void textStaysText(String text) throws IOException {
    CSV.write(run, Stream.of(List.of(text, 1)));
    assertThat(Files.readAllLines(run.resolve("x.csv")).get(1)).doesNotMatch("\"?[=+@-].*");
    assertThat(CSV.read(run).get(0).text("name")).isEqualTo(text);
  }

  @Test
  void aMangledNumberIsNamedWithItsLine() throws IOException {
    Files.writeString(run.resolve("x.csv"), "count,name\n1,a\n1.2E+09,b\n");
    assertThatThrownBy(() -> CSV.read(run).get(1).whole("count"))
        .hasMessageContainingAll("x.csv, line 3", "1.2E+09");
  }
}
