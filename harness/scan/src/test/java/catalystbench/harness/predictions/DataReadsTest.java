package catalystbench.harness.predictions;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.Chunk;
import catalystbench.harness.footers.FileRanges;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataReadsTest {
  @ParameterizedTest
  @CsvSource({"131071, 10, 1", "131072, 10, 2", "1, 2097141, 1", "1, 2097142, 2"})
  void rangesAreJoinedAcrossASmallGapUpToASize(long gap, long second, long reads) {
    assertThat(
            DataReads.of(
                List.of(
                    new ByteRanges.Range(4, 14),
                    new ByteRanges.Range(14 + gap, 14 + gap + second))))
        .isEqualTo(reads);
  }

  @Test
  void rowGroupsAreNeverJoined() {
    FileRanges data =
        FileRanges.of(List.of(new FileRanges.Piece("a", new ByteRanges.Range(4, 24))));

    assertThat(
            DataReads.of(
                data,
                Map.of(
                    "a",
                    List.of(new Chunk(0, 1, "x", 4, 4, 14), new Chunk(1, 1, "x", 14, 14, 24)))))
        .isEqualTo(2);
  }
}
