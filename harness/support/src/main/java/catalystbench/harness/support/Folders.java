package catalystbench.harness.support;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;

/** Questions about folders that may not exist yet. */
public final class Folders {
  private Folders() {}

  /** Whether it is a folder that can be written to, or can be made one. */
  public static boolean writable(Path folder) {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    return Files.isDirectory(existing) && Files.isWritable(existing);
  }
}
