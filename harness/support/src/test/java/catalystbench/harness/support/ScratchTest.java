package catalystbench.harness.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir private Path temp;

  @Test
  void onlyAFolderWhoseCommandIsGoneIsSwept() throws IOException {
    Path killed =
        Files.createDirectories(temp.resolve("catalyst-bench-12345678901/worker-1")).getParent();
    Files.createFile(killed.resolve(".in-use"));
    Path beingMade = Files.createDirectory(temp.resolve("catalyst-bench-12345678902"));
    Path release = Files.createDirectory(temp.resolve("catalyst-bench-0.1.0"));
    Files.setLastModifiedTime(release, FileTime.fromMillis(0));
    try (Scratch first = new Scratch(temp);
        Scratch second = new Scratch(temp);
        Stream<Path> left = Files.list(temp.toRealPath())) {
      assertThat(left.map(Path::getFileName))
          .containsExactlyInAnyOrderElementsOf(
              Stream.of(first.folder(), second.folder(), beingMade, release)
                  .map(Path::getFileName)
                  .toList());
    }
    assertThat(temp.toFile().list()).hasSize(2);
  }
}
