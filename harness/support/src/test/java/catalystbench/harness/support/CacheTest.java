package catalystbench.harness.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  @TempDir private Path root;
  private int builds;

  private Path entry(String recipe) throws IOException {
    return new Cache(root)
        .entry(
            "layouts/x",
            recipe,
            folder -> {
              builds++;
              Files.writeString(Files.createDirectory(folder).resolve("part"), "whole");
            })
        .resolve("part");
  }

  @Test
  void anEntryIsBuiltOnceForEachRecipe() throws IOException {
    assertThat(entry("a")).isEqualTo(entry("a")).isNotEqualTo(entry("b"));
    assertThat(builds).isEqualTo(2);
  }

  @Test
  void aChangedOrDeletedFileIsBuiltAgain() throws IOException {
    Files.writeString(entry("a"), "wrong");
    assertThat(entry("a")).hasContent("whole");
    Files.delete(entry("a"));
    assertThat(entry("a")).hasContent("whole");
  }

  @Test
  void aBuildThatFailsLeavesNoEntry() throws IOException {
    assertThatThrownBy(
            () ->
                new Cache(root)
                    .entry(
                        "layouts/x",
                        "a",
                        folder -> {
                          Files.writeString(Files.createDirectory(folder).resolve("part"), "ha");
                          throw new IOException("disk full");
                        }))
        .hasMessage("disk full");
    assertThat(entry("a")).hasContent("whole");
  }

  @Test
  void twoThreadsThatWantOneEntryBuildItOnce(@TempDir Path root) throws IOException {
    AtomicInteger builds = new AtomicInteger();
    List<Path> entries =
        Parallel.map(
            List.of(1, 2),
            any ->
                new Cache(root)
                    .entry(
                        "kind/name",
                        "recipe",
                        draft -> {
                          builds.incrementAndGet();
                          LockSupport.parkNanos(200_000_000);
                          Files.createDirectories(draft);
                        }));
    assertThat(entries.get(0)).isEqualTo(entries.get(1));
    assertThat(builds).hasValue(1);
  }
}
