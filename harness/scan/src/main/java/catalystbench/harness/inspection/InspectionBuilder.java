package catalystbench.harness.inspection;

import catalystbench.harness.filters.Condition;
import catalystbench.harness.filters.Field;
import catalystbench.harness.filters.OptimizedPlan;
import catalystbench.harness.filters.ScanPlan;
import catalystbench.harness.filters.SelectList;
import catalystbench.harness.filters.TableSchema;
import catalystbench.harness.filters.Unmodelled;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.footers.TableFormat;
import catalystbench.harness.snapshots.Snapshot;
import catalystbench.harness.support.BadInputException;
import catalystbench.protocol.Reply;
import catalystbench.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.parquet.schema.MessageType;

/** Makes an inspection: by our own model where that is certain, and otherwise from Spark's plan. */
final class InspectionBuilder {
  private final List<Path> roots;
  private final String select;
  private final String where;
  private final Optimizer optimizer;
  private final Optional<Snapshot> snapshot;
  private final FileTree tree;

  InspectionBuilder(List<Path> roots, String select, String where, Optimizer optimizer)
      throws IOException {
    this.roots = roots;
    this.select = select;
    this.where = where.strip();
    this.optimizer = optimizer;
    this.snapshot = Snapshot.at(roots);
    this.tree = snapshot.isPresent() ? snapshot.get().tree() : FileTree.of(roots);
  }

  Inspection inspect() throws IOException {
    // Most tables have one schema, and then a plan made for the first file saves a second pass.
    FooterSummary first = new FooterSummary();
    MessageType usual =
        ParquetFile.read(tree.files().get(0).path(), FooterScan.names(snapshot), first::add);
    Optional<ScanPlan> guess = guess(schema(first));
    FooterScan survey =
        FooterScan.of(tree, snapshot, own -> own.equals(usual) ? guess : Optional.empty());
    FooterSummary inventory = survey.inventory();
    TableSchema schema = schema(inventory);
    List<Field> selected = SelectList.parse(select, schema);

    List<String> unreadable = new ArrayList<>();
    ScanPlan plan = plan(schema, selected, inventory, unreadable);
    if (inventory.schemas().size() > 1 || !guess.equals(Optional.of(plan))) {
      survey = FooterScan.of(tree, snapshot, own -> Optional.of(plan));
    }
    unreadable.addAll(Unreadable.codecs(inventory, plan));
    List<RowGroupFinding> rowGroups = survey.rowGroups();
    return new Inspection(
        roots,
        tree,
        inventory,
        selected,
        where,
        plan,
        rowGroups,
        snapshot,
        snapshot.map(table -> deletes(table, plan, rowGroups)).orElseGet(TreeMap::new),
        unreadable);
  }

  private static SortedMap<Path, ByteRanges> deletes(
      Snapshot table, ScanPlan plan, List<RowGroupFinding> rowGroups) {
    Map<Path, Boolean> anyRows = new HashMap<>();
    if (!plan.condition().equals(Condition.never())) {
      rowGroups.stream()
          .filter(RowGroupFinding::opened)
          .forEach(
              group ->
                  anyRows.merge(
                      group.file().path(), group.predicted().rows() > 0, Boolean::logicalOr));
    }
    SortedMap<Path, ByteRanges> read = new TreeMap<>();
    anyRows.forEach(
        (file, any) ->
            table
                .deletes(plan, file, any)
                .forEach((delete, bytes) -> read.merge(delete, bytes, ByteRanges::plus)));
    return read;
  }

  private TableSchema schema(FooterSummary inventory) {
    return new TableSchema(
        snapshot.map(table -> table.schemas(inventory.schemas())).orElse(inventory.schemas()),
        tree,
        snapshot.flatMap(Snapshot::sparkSchema).map(Set::of).orElse(inventory.sparkSchemas()));
  }

  private Optional<ScanPlan> guess(TableSchema schema) {
    try {
      return Optional.of(own(schema, SelectList.parse(select, schema)))
          .filter(plan -> plan.doubts().isEmpty());
    } catch (BadInputException e) {
      // A later file may have the missing column. If none has, the real plan says so.
      return Optional.empty();
    }
  }

  private ScanPlan own(TableSchema schema, List<Field> selected) {
    ScanPlan plain = ScanPlan.of(schema, selected, where);
    ScanPlan plan = snapshot.map(table -> table.adapt(plain)).orElse(plain);
    return optimizer.modelled()
        ? plan
        : plan.doubting(List.of("only Spark 4.1 and 4.2 are modelled"));
  }

  /**
   * Spark takes the schema from the first file by name, or merges all, even those that it will not
   * scan.
   */
  private List<String> outsiders(FooterSummary inventory) {
    if (tree.passedOver().isEmpty()) {
      return List.of();
    }
    String first =
        Collections.min(
            tree.files().stream().map(file -> file.path().toAbsolutePath().toString()).toList());
    return tree.passedOver().entrySet().stream()
        .filter(
            file ->
                file.getValue() == FileTree.Omission.EMPTY
                    || (file.getValue() == FileTree.Omission.OUTSIDE_PARTITIONS
                        && file.getKey().toString().endsWith(".parquet")))
        .filter(
            file ->
                inventory.schemasDiffer()
                    || file.getKey().toAbsolutePath().toString().compareTo(first) < 0)
        .map(file -> "Spark may look for the schema in " + file.getKey() + ", and fail")
        .limit(1)
        .toList();
  }

  /** Adds to the reasons why Spark cannot read the table. */
  private ScanPlan plan(
      TableSchema schema, List<Field> selected, FooterSummary inventory, List<String> unreadable)
      throws IOException {
    Optional<ScanPlan> own = Optional.empty();
    Optional<BadInputException> refusal = Optional.empty();
    try {
      own =
          Optional.of(
              own(schema, selected)
                  .doubting(Unreadable.doubts(inventory))
                  .doubting(outsiders(inventory)));
    } catch (BadInputException e) {
      if (!(e.getCause() instanceof Unmodelled)) {
        throw e;
      }
      refusal = Optional.of(e);
    }
    tree.conflict().ifPresent(unreadable::add);
    // Iceberg's connector has types and a reader of its own, and no file scan in its plans.
    boolean sparksReader =
        snapshot.filter(table -> table.format() == TableFormat.ICEBERG).isEmpty();
    List<String> illegal = sparksReader ? Unreadable.types(inventory) : List.of();
    boolean hopeless = !unreadable.isEmpty() || (!illegal.isEmpty() && optimizer.modelled());
    Optional<Reply> reply =
        sparksReader && !hopeless && own.filter(plan -> plan.doubts().isEmpty()).isEmpty()
            ? optimizer.plan(
                new Request.Plan(
                    SparkTable.of(roots, tree, inventory, snapshot),
                    selected.stream().map(Field::sql).toList(),
                    where))
            : Optional.empty();

    if (reply.orElse(null) instanceof Reply.Planned planned) {
      return OptimizedPlan.of(schema, planned, own);
    } else if (reply.orElse(null) instanceof Reply.Refused refused) {
      throw new BadInputException(
          "Spark refuses the query, with " + refused.errorClass() + ": " + refused.message());
    } else if (reply.orElse(null) instanceof Reply.Failed failed && illegal.isEmpty()) {
      unreadable.add("Spark cannot open these files: " + failed.clause() + ".");
    }
    unreadable.addAll(illegal);
    if (own.isEmpty() && unreadable.isEmpty()) {
      throw refusal.orElseThrow();
    }
    return own.orElseGet(() -> ScanPlan.of(schema, selected, ""));
  }
}
