package catalystbench.harness.footers;

import static java.util.Objects.requireNonNull;

import catalystbench.protocol.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Local stand-ins for files on an object store, so that all else can treat them as files. Each has
 * the size of its object, and gets a range only when that is read through {@link #open}.
 */
public final class SparseCopy implements AutoCloseable {
  public static final String SCHEME = "s3a://";

  /** Fills in a range of a stand-in. */
  public interface Fetcher {
    void fetch(String address, Path file, ByteRanges.Range range);
  }

  /** Thrift reads a byte at a time. */
  private static final long LEAST_FETCH_BYTES = 8 << 10;

  /** A path carries nothing but its name, so this is where its copy is looked up. */
  private static final Set<SparseCopy> OPEN = ConcurrentHashMap.newKeySet();

  private final Path root;
  private final Fetcher fetcher;
  private final Map<Path, Reply.StoredObject> objects = new ConcurrentHashMap<>();
  private final Map<Path, ByteRanges> present = new HashMap<>();

  /** Takes the folder that stands for {@link #SCHEME}. */
  public SparseCopy(Path root, Fetcher fetcher) {
    this.root = root;
    this.fetcher = fetcher;
    OPEN.add(this);
  }

  public Path root() {
    return root;
  }

  public Path standIn(String address) {
    return root.resolve(address.substring(SCHEME.length()));
  }

  /** Takes an object whose stand-in has been made. */
  public synchronized void add(Reply.StoredObject object) {
    objects.put(standIn(object.address()), object);
    present.put(
        standIn(object.address()),
        ByteRanges.of(
            List.of(
                new ByteRanges.Range(0, object.footerStart() < object.size() ? 4 : 0),
                new ByteRanges.Range(object.footerStart(), object.size()))));
  }

  /** The text with each stand-in's address in the place of its path. */
  public static String addressed(Object text) {
    String result = text.toString();
    for (SparseCopy copy : OPEN) {
      result = result.replace(copy.root + "/", SCHEME);
    }
    return result;
  }

  /** The stand-in for an address, if there is one; else the name as a path. */
  public static Path local(String name) {
    Stream<Path> standIns =
        name.startsWith(SCHEME) ? OPEN.stream().map(copy -> copy.standIn(name)) : Stream.empty();
    return standIns.filter(Files::exists).findFirst().orElse(Path.of(name));
  }

  /** None for a file of this machine's. */
  public static Optional<Reply.StoredObject> object(Path file) {
    return OPEN.stream().map(copy -> copy.objects.get(file)).filter(Objects::nonNull).findFirst();
  }

  /** Reads any file, stand-in or not. */
  public static InputStream open(Path file) throws IOException {
    return new DiskFile(file, Files.size(file)).newStream();
  }

  /** Does nothing for a file of this machine's. */
  static void require(Path file, long start, long length) {
    OPEN.stream()
        .filter(copy -> copy.objects.containsKey(file))
        .forEach(copy -> copy.fill(file, start, length));
  }

  private synchronized void fill(Path file, long start, long length) {
    Reply.StoredObject object = requireNonNull(objects.get(file));
    ByteRanges known = requireNonNull(present.get(file));
    long end = Math.min(object.size(), start + length);
    if (new ByteRanges(known.within(start, end)).bytes() < end - start) {
      ByteRanges.Range range =
          new ByteRanges.Range(
              start, Math.min(object.size(), Math.max(end, start + LEAST_FETCH_BYTES)));
      fetcher.fetch(object.address(), file, range);
      present.put(file, known.plus(new ByteRanges(List.of(range))));
    }
  }

  @Override
  public void close() {
    OPEN.remove(this);
  }
}
