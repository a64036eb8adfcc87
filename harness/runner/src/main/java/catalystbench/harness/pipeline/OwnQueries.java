package catalystbench.harness.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import catalystbench.harness.filters.Field;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.RowGroupFinding;
import catalystbench.harness.layouts.Store;
import catalystbench.harness.layouts.StoredLayout;
import catalystbench.harness.predictions.Prediction;
import catalystbench.harness.results.Course;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.harness.workers.Launcher;
import catalystbench.harness.workers.Side;
import catalystbench.protocol.CaseSpec;
import catalystbench.protocol.Layout;
import catalystbench.protocol.Reply;
import catalystbench.protocol.Scan;
import catalystbench.protocol.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Users' queries on their own files, as cases.
 *
 * @param byName each query's inspection, by the name that serves as its case id
 * @param source gives the files on which a query's answer is checked
 */
public record OwnQueries(
    Map<String, Inspection> byName, UnaryOperator<Inspection> source, Store store)
    implements CaseSource {
  private static final String QUERY = "query";

  /** Runs one query on Spark, under the audit. */
  public static ScanResult verify(Workspace workspace, Side side, Inspection inspection)
      throws IOException {
    return requireNonNull(verify(workspace, side, Map.of(QUERY, inspection)).get(QUERY));
  }

  /** The same for several, in one worker. */
  static Map<String, ScanResult> verify(
      Workspace workspace, Side side, Map<String, Inspection> byName) throws IOException {
    OwnQueries queries = new OwnQueries(byName, own -> own, workspace.store());
    return new Pipeline(workspace, Jobs.of(queries), side)
        .run(Optional.empty(), Set.of()).scans().stream()
            .collect(toMap(scan -> scan.key().caseId(), scan -> scan));
  }

  /** The files that only Spark listed for a table, or that only its inspection found. */
  static List<String> otherFiles(StoredLayout layout, List<String> listed, Store store) {
    // Iceberg shows Spark no list. A file that only one side has then shows in the bytes.
    if (layout.table().format().equals(TableFormat.ICEBERG.source())) {
      return List.of();
    }
    Map<String, Integer> balance = new TreeMap<>();
    listed.forEach(file -> balance.merge(store.local(file).toString(), 1, Integer::sum));
    for (FileTree.DataFile file : layout.relations().get(0).files()) {
      balance.merge(file.path().toAbsolutePath().normalize().toString(), -1, Integer::sum);
    }
    balance.values().removeIf(count -> count == 0);
    return balance.keySet().stream().map(SparseCopy::addressed).toList();
  }

  @Override
  public List<CaseSpec> cases() {
    return byName.entrySet().stream().map(query -> spec(query.getKey(), query.getValue())).toList();
  }

  private CaseSpec spec(String name, Inspection query) {
    List<String> columns = source.apply(query).selected().stream().map(Field::sql).toList();
    Scan scan = Scan.of(Layout.rewritten(name, List.of()), columns).where(query.where());
    return CaseSpec.of(name, name, scan);
  }

  @Override
  public List<CaseSpec> timed() {
    return cases();
  }

  @Override
  public Map<String, String> facts() {
    return Map.of("data", "the user's own files");
  }

  @Override
  public Optional<Course> course() {
    return Optional.empty();
  }

  @Override
  public Map<String, StoredLayout> layouts(Side side, Launcher launcher) {
    Map<String, StoredLayout> layouts = new HashMap<>();
    // Queries on the same files must call them alike.
    Map<Path, String> known = new HashMap<>();
    byName.forEach(
        (name, inspection) -> {
          Map<Path, String> names = new HashMap<>();
          Stream.concat(
                  inspection.tree().files().stream().map(FileTree.DataFile::path),
                  inspection.deletes().keySet().stream())
              .map(file -> file.toAbsolutePath().normalize())
              .forEach(path -> names.put(path, numbered(path, "file-", known)));
          if (inspection.snapshot().isPresent()) {
            Path metadata =
                inspection.snapshot().get().format().metadataFolder(inspection.roots().get(0));
            for (File file : FileUtils.listFiles(metadata.toFile(), null, true)) {
              names.put(file.toPath(), numbered(file.toPath(), StoredLayout.METADATA, known));
            }
          }
          layouts.put(
              name,
              new StoredLayout(
                  inspection.table(),
                  source.apply(inspection).table(),
                  List.of(inspection.tree()),
                  names));
        });
    return layouts;
  }

  private static String numbered(Path file, String prefix, Map<Path, String> known) {
    return known.computeIfAbsent(file, unseen -> prefix + (known.size() + 1));
  }

  @Override
  public Workload workload(Map<String, StoredLayout> layouts) {
    long rows =
        byName.values().stream().mapToLong(each -> each.sum(RowGroupFinding::rows)).max().orElse(0);
    return StoredLayout.workload(null, cases(), rows, layouts, store);
  }

  @Override
  public Optional<Prediction> predict(CaseSpec spec, Map<String, StoredLayout> layouts) {
    return Optional.of(
        requireNonNull(byName.get(spec.id()))
            .prediction(requireNonNull(layouts.get(spec.id()))::nameOf));
  }

  static BadInputException refused(Reply.Failed failure) {
    return new BadInputException("Spark cannot run this query on these files: " + failure.cause());
  }
}
