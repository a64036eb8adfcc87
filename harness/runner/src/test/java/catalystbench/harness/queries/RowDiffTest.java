package catalystbench.harness.queries;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.core.protocol.RowLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowDiffTest {
  @TempDir private Path temp;

  /** Each row is "key|cells", with a number between tildes. */
  private ResultRows rows(Stream<String> lines) throws IOException {
    Path folder = Files.createTempDirectory(temp, "rows");
    Files.write(
        folder.resolve("0"),
        lines.map(line -> line.replace('|', RowLine.KEY_END).replace('~', RowLine.FLOAT)).toList());
    return ResultRows.in(folder);
  }

  private String diff(String base, String candidate) throws IOException {
    return RowDiff.between(
            rows(Stream.of(StringUtils.split(base))), rows(Stream.of(StringUtils.split(candidate))))
        .map(RowDiff::text)
        .orElse("equal");
  }

  @Test
  void onlyTheOrderOfAdditionIsForgiven() throws IOException {
    assertThat(diff("|a~0.30000000000000004~ |b~5.5E-17~ |c~NaN~", "|c~NaN~ |b~-0.0~ |a~0.3~"))
        .isEqualTo("equal");
    assertThat(diff("|~1.0~", "|~1.0000000009~")).isEqualTo("equal");
    for (String other : List.of("|~1.00000001~", "|~Infinity~", "|~NaN~", "|NULL")) {
      assertThat(diff("|~1.0~", other)).isEqualTo("1 row gone and 1 new");
    }
    assertThat(diff("|~127607.9~", "|~128220.0~")).isNotEqualTo("equal");
    assertThat(diff("|1000000000000.01", "|1000000000000.02")).isNotEqualTo("equal");
  }

  @Test
  void rowsThatTieInOneNumberFindTheirTwins() throws IOException {
    assertThat(diff("|~1.0~,~5.0~ |~1.0000000009~,~7.0~", "|~1.0~,~7.0~ |~1.0000000009~,~5.0~"))
        .isEqualTo("equal");
  }

  @Test
  void repeatedRowsCount() throws IOException {
    assertThat(diff("|a |a |b", "|a |b |b |b")).isEqualTo("1 row gone and 2 new");
    assertThat(diff("", "|0")).isEqualTo("0 rows gone and 1 new");
  }

  @Test
  void orderCountsOnlyInTheSortKeys() throws IOException {
    assertThat(diff("1|1a 1|1b 2|2c", "1|1b 1|1a 2|2c")).isEqualTo("equal");
    assertThat(diff("1|1a 2|2c", "2|2c 1|1a")).isEqualTo("the same rows in another order");
  }

  @Test
  void manyDifferencesAreCountedAndFewAreKept() throws IOException {
    RowDiff diff =
        RowDiff.between(
                rows(IntStream.range(0, 9_000).mapToObj(i -> "|" + i)),
                rows(IntStream.range(3_000, 9_001).mapToObj(i -> "|" + i)))
            .orElseThrow();
    assertThat(diff.text()).isEqualTo("3,000 rows gone and 1 new");
    assertThat(diff.gone().examples()).hasSize(5);
    assertThat(diff.added().examples()).containsExactly(List.of("9000"));
  }
}
