package catalystbench.harness.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.inputs.SqlTable;
import catalystbench.harness.layouts.Store;
import catalystbench.harness.stores.Bucket;
import catalystbench.harness.stores.SharedFolder;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.Cache;
import catalystbench.harness.support.CacheContents;
import catalystbench.harness.support.Log;
import catalystbench.harness.support.MachineLock;
import catalystbench.harness.support.Scratch;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.workers.Cluster;
import catalystbench.harness.workers.Equipment;
import catalystbench.harness.workers.Launcher;
import catalystbench.harness.workers.ObjectStore;
import catalystbench.harness.workers.Python;
import catalystbench.harness.workers.Scrubber;
import catalystbench.harness.workers.Side;
import catalystbench.harness.workers.SparkJars;
import catalystbench.harness.workers.SparkRuntime;
import catalystbench.harness.workers.Worker;
import catalystbench.protocol.Reply;
import catalystbench.protocol.Request;
import catalystbench.protocol.Script;
import catalystbench.protocol.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** What every command that starts workers needs: the cache, a scratch folder and a launcher. */
public final class Workspace implements AutoCloseable {
  private final Terminal terminal;
  private final Cache cache = Cache.ofUser().writable();
  private final Scratch scratch;
  private final Launcher launcher;
  private Equipment equipment;
  private @Nullable MachineLock lock;
  private final List<Python> pythons = new ArrayList<>();
  private @Nullable Store store;
  private @Nullable ObjectStore objectStore;
  private final StorageChoice storage;

  /** For a Spark on this machine, with no settings of the user's. */
  public Workspace(Terminal terminal, List<Path> inputs) throws IOException {
    this(terminal, List.of(), inputs, Optional.empty(), StorageChoice.WARM);
  }

  /** Takes the user's settings and paths, to keep them out of what is stored. */
  public Workspace(
      Terminal terminal,
      List<Map<String, String>> settings,
      List<Path> inputs,
      Optional<Cluster> cluster,
      StorageChoice storage)
      throws IOException {
    this.storage = storage;
    this.terminal = terminal;
    this.scratch = new Scratch();
    this.equipment =
        new Equipment(
            inputs.stream().flatMap(input -> TableFormat.of(input).stream()).collect(toSet()),
            List.of());
    List<Path> folders =
        new ArrayList<>(
            List.of(cache.root(), scratch.folder(), Path.of(System.getProperty("user.home"))));
    inputs.stream()
        .map(input -> input.toAbsolutePath().normalize().getParent())
        .filter(Objects::nonNull)
        .forEach(folders::add);
    // Until there is a run's folder, logs go to the cache, where they outlive the command.
    this.launcher =
        new Launcher(
            scratch.folder(),
            CacheContents.LOGS.folder(cache),
            new Scrubber(
                Stream.concat(settings.stream(), Stream.of(keysInEnvironment())).toList(), folders),
            cluster);
    this.store = cluster.isPresent() ? null : new Store.InPlace();
  }

  private static Map<String, String> keysInEnvironment() {
    return System.getenv().entrySet().stream()
        .filter(variable -> variable.getKey().matches("AWS_(\\w*KEY\\w*|SESSION_TOKEN)"))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  StorageChoice storage() {
    return storage;
  }

  /** The local stand-in for one of the chosen storage's addresses. It needs a side. */
  public Path standIn(String address) {
    return requireNonNull(objectStore).standIn(address);
  }

  /** One that lies on an object store or on HDFS, which this side can reach. */
  public SqlTable table(String name, String address, Side side) throws IOException {
    if (!SqlTable.onHdfs(address)) {
      return SqlTable.of(name, standIn(ObjectStore.checked(address))).on(store());
    }
    try (Worker worker = launcher.withoutSpark(side)) {
      Reply reply = worker.send(new Request.ListFiles(side.settings(), address));
      if (reply instanceof Reply.Failed failed) {
        throw new BadInputException(
            "--table " + name + " cannot be listed: " + failed.clause() + ".");
      }
      return SqlTable.listed(name, address, ((Reply.Objects) reply).objects());
    }
  }

  /** Does work on stand-ins, so that an error names their addresses. */
  public <T> T addressed(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (BadInputException e) {
      throw objectStore == null
          ? e
          : new BadInputException(SparseCopy.addressed(String.valueOf(e.getMessage())), e);
    }
  }

  /** Its sides then get what these jobs need. */
  public Workspace running(Collection<Script> jobs) {
    equipment = new Equipment(equipment.tables(), jobs);
    return this;
  }

  /** Waits until the machine is free for this use, and holds it until the end. */
  public Workspace holding(MachineLock.Use use) throws IOException {
    lock = new MachineLock(use, terminal);
    return this;
  }

  public Terminal terminal() {
    return terminal;
  }

  public Cache cache() {
    return cache;
  }

  public Launcher launcher() {
    return launcher;
  }

  public Store store() {
    return requireNonNull(store, "A cluster's folder is opened with its first side");
  }

  /** Takes what {@code --spark} does. */
  public SparkRuntime engine(String spark) throws IOException {
    return SparkRuntime.of(SparkJars.of(spark, cache, terminal));
  }

  /** Those of its sides so far. */
  public List<Python> pythons() {
    return pythons;
  }

  public SparkRuntime defaultSpark() throws IOException {
    return engine(Build.defaultSpark());
  }

  /** The default Spark, with no settings. */
  public Side defaultSide() throws IOException {
    return launcher.asking(defaultSpark()).side(Map.of(), terminal);
  }

  /**
   * It gets its {@link Equipment}. A cluster or a bucket is tried out here, before anything long
   * begins.
   */
  public Side side(SparkRuntime engine, Map<String, String> settings) throws IOException {
    engine.python().ifPresent(pythons::add);
    IOSupplier<String> version = () -> launcher.asking(engine).side(Map.of(), terminal).label();
    Map<String, String> all = equipment.addedTo(settings, version, terminal);
    SparkRuntime equipped = equipment.addedTo(engine, all, version, terminal);
    if (storage.onObjectStore() || equipment.objectStore()) {
      equipped = ObjectStore.equipped(equipped, terminal);
      all = ObjectStore.settings(equipped, all);
    }
    Side side = launcher.asking(equipped).side(all, terminal);
    if (storage.onObjectStore() && objectStore == null) {
      objectStore = new ObjectStore(launcher, side);
      if (storage.bucket().isPresent()) {
        store = new Bucket(objectStore, storage.bucket().get(), scratch.folder(), terminal);
      }
    }
    if (launcher.cluster().isPresent()) {
      terminal.note("Asking the cluster for executors...");
      if (store == null) {
        store = new SharedFolder(launcher.cluster().get(), side, launcher, terminal);
      }
      launcher.cluster().get().supply(side, scratch.folder(), store::offer);
      launcher.start(side, Log.CLUSTER.label(), Workload.EMPTY, false).close();
    }
    return side;
  }

  @Override
  public void close() throws IOException {
    MachineLock held = lock;
    Store opened = store;
    ObjectStore reached = objectStore;
    try (held;
        scratch;
        reached) {
      if (opened != null) {
        opened.close();
      }
    }
  }
}
