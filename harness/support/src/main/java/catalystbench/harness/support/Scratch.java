package catalystbench.harness.support;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/**
 * A private temporary folder, deleted on close and also on Ctrl-C. One that a killed command leaves
 * is deleted by the next.
 */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "catalyst-bench-";
  private static final String LOCK = ".in-use";

  /** A folder without a lock is being made, or is an earlier release's. */
  private static final Duration ABANDONED = Duration.ofDays(1);

  private static final int ATTEMPTS = 5;

  /** Closing any channel of a file frees this JVM's lock on it, so its own are never probed. */
  private static final Set<Path> OWN = new HashSet<>();

  private final Path folder;
  private final FileChannel lock;
  private final Interruption interruption;

  public Scratch() throws IOException {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  Scratch(Path parent) throws IOException {
    synchronized (OWN) {
      folder = Files.createTempDirectory(parent, PREFIX).toRealPath();
      OWN.add(folder);
      interruption = new Interruption(this::stopAndDelete);
      Path draft = folder.resolve(LOCK + ".draft");
      lock = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      lock.lock();
      Files.move(draft, folder.resolve(LOCK));
      try (DirectoryStream<Path> all =
          Files.newDirectoryStream(parent.toRealPath(), PREFIX + "[0-9]*")) {
        for (Path other : all) {
          if (abandoned(other)) {
            FileUtils.deleteQuietly(other.toFile());
          }
        }
      }
    }
  }

  private boolean abandoned(Path other) {
    try {
      if (OWN.contains(other)
          || !other.getFileName().toString().matches(PREFIX + "\\d{10,}")
          || !Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(other).equals(Files.getOwner(folder))) {
        return false;
      }
      if (!Files.exists(other.resolve(LOCK))) {
        return Files.getLastModifiedTime(other).toInstant().plus(ABANDONED).isBefore(Instant.now());
      }
      try (FileChannel probe = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
        return probe.tryLock() != null;
      }
    } catch (IOException e) {
      // Its owner, or another command, is deleting it.
      return false;
    }
  }

  public Path folder() {
    return folder;
  }

  /** The command goes on meanwhile, and may start another worker or write another file. */
  private synchronized void stopAndDelete() {
    for (int attempt = 0; attempt < ATTEMPTS && Files.exists(folder); attempt++) {
      ProcessHandle.current()
          .descendants()
          .filter(ProcessHandle::destroyForcibly)
          .toList()
          .forEach(process -> process.onExit().join());
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  @Override
  public synchronized void close() throws IOException {
    try (lock) {
      if (Files.exists(folder)) {
        PathUtils.deleteDirectory(folder);
      }
    }
    interruption.close();
  }
}
