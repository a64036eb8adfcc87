package catalystbench.harness.text;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import catalystbench.harness.filters.Field;
import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.inspection.FooterSummary;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.InspectionFindings;
import catalystbench.harness.inspection.RowGroupFinding;
import catalystbench.harness.predictions.Mechanism;
import catalystbench.harness.snapshots.Snapshot;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.ScanResult;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Prints an inspection for a person: the files, their columns, what is read, and the conclusion.
 */
public record InspectionSummary(Inspection inspection, PrintWriter out) {
  private static final int MOST_LINES = 24;

  /** Takes the price of a thousand requests. */
  public void print(Optional<BigDecimal> price) {
    if (inspection.snapshot().isPresent()) {
      Snapshot table = inspection.snapshot().get();
      line(
          table.format().title() + " table at " + table.version() + ". Only its live files count:");
    }
    long total = inspection.sum(RowGroupFinding::totalBytes);
    String rows = Text.count(inspection.sum(RowGroupFinding::rows), "row");
    String files = Text.count(inspection.tree().files().size(), "file");
    String groups = Text.count(inspection.rowGroups().size(), "row group");
    line(String.join(", ", files, groups, rows, Text.count(total, "byte")) + " in columns");
    List<String> writers = inspection.inventory().writers();
    line(
        "Writer: "
            + writers.stream().limit(3).collect(joining("; "))
            + (writers.size() > 3 ? " and others" : ""));
    printColumns(total);
    if (inspection.readable()) {
      printDirectories();
      printRowGroups();
      out.println();
      long bytes = inspection.sum(RowGroupFinding::predictedBytes);
      String bound = inspection.exact() ? "" : "at most ";
      line(
          "Spark will read %s of %s (%s) and %s of %s."
              .formatted(
                  bound + Text.count(bytes),
                  Text.count(total, "byte"),
                  Text.percent(bytes, total),
                  bound + Text.count(inspection.predictedRows()),
                  rows));
      String filterOnly =
          inspection.plan().condition().fields().stream()
              .filter(this::onlyFiltered)
              .map(Field::name)
              .collect(joining(", "));
      if (!filterOnly.isEmpty()) {
        line("That includes " + filterOnly + ", which only the filter needs.");
      }
      if (!inspection.deletes().isEmpty()) {
        line(
            "To leave out the deleted rows among those, it also reads %s from %s of deletes."
                .formatted(
                    bound + Text.count(inspection.deleteBytes(), "byte"),
                    Text.count(inspection.deletes().size(), "file")));
      }
      line(StorageWords.requests(inspection, price));
    } else {
      out.println();
      line("Spark cannot run this query, so there is no prediction.");
    }
    InspectionFindings.of(inspection).forEach(this::line);
  }

  private boolean onlyFiltered(Field field) {
    String[] path = field.path().toArray(String[]::new);
    return !field.partition()
        && inspection.plan().reading().test(path)
        && inspection.selected().stream().noneMatch(chosen -> chosen.covers(path));
  }

  private void printColumns(long total) {
    TextTable table =
        new TextTable(
            "Column",
            "Type",
            ">Bytes",
            ">Share",
            "Statistics",
            "Table's statistics",
            "Dictionary",
            "Page index",
            "Bloom",
            "Read");
    Predicate<String[]> reads = inspection.plan().reading();
    for (FooterSummary.Column column : inspection.inventory().columns()) {
      table.add(
          column.name(),
          column.type(),
          Text.count(column.bytes()),
          Text.percent(column.bytes(), total),
          some(column.withStatistics(), column.chunks()),
          inspection
              .filesWithRange(column)
              .map(count -> some(count, inspection.tree().files().size()))
              .orElse(inspection.snapshot().isPresent() ? "unknown" : ""),
          some(column.withDictionary(), column.chunks()),
          some(column.withPageIndex(), column.chunks()),
          some(column.withBloomFilter(), column.chunks()),
          inspection.readable() && reads.test(column.path().toArray(String[]::new)) ? "yes" : "");
    }
    out.println();
    table.print(out);
  }

  private static String some(long count, long all) {
    return count == 0 ? "no" : count == all ? "yes" : Text.count(count) + " of " + Text.count(all);
  }

  private void printDirectories() {
    if (inspection.tree().partitionColumns().isEmpty()) {
      return;
    }
    Map<Path, List<RowGroupFinding>> byDirectory =
        inspection.rowGroups().stream()
            .collect(groupingBy(InspectionSummary::directory, LinkedHashMap::new, toList()));
    List<List<RowGroupFinding>> directories = new ArrayList<>(byDirectory.values());
    directories.sort(Comparator.comparing(groups -> pruned(groups.get(0))));
    String tested =
        inspection.plan().partitionFilter().fields().stream()
            .map(Field::name)
            .collect(joining(" and "));
    String entered =
        tested.isEmpty()
            ? "the filter rules out no directory by name"
            : "its " + tested + " passes";
    TextTable table = new TextTable("Directory", ">Rows", ">Bytes to read", "Why");
    for (List<RowGroupFinding> groups : directories.stream().limit(MOST_LINES).toList()) {
      table.add(
          shortened(directory(groups.get(0))),
          Text.count(groups.stream().mapToLong(RowGroupFinding::rows).sum()),
          Text.count(groups.stream().mapToLong(RowGroupFinding::predictedBytes).sum()),
          pruned(groups.get(0))
              ? "skipped: its " + tested + " fails the filter"
              : "entered: " + entered);
    }
    printFirst(table, directories.size());
  }

  private static Path directory(RowGroupFinding group) {
    return requireNonNull(group.file().path().getParent());
  }

  private static boolean pruned(RowGroupFinding group) {
    return group.predicted().skippedBy().equals(Optional.of(Mechanism.PARTITION));
  }

  private void printRowGroups() {
    List<RowGroupFinding> entered = new ArrayList<>(inspection.rowGroups());
    entered.removeIf(InspectionSummary::pruned);
    if (entered.isEmpty()) {
      return;
    } else if (entered.size() > MOST_LINES) {
      entered.sort(Comparator.comparing(group -> group.predictedBytes() == 0));
    }
    TextTable table =
        new TextTable("File", ">Row group", ">Rows", ">Bytes", ">To read", "Skipped by", "Why");
    for (RowGroupFinding group : entered.stream().limit(MOST_LINES).toList()) {
      table.add(
          inspection.tree().files().size() == 1 ? "" : shortened(group.file().path()),
          Integer.toString(group.index()),
          Text.count(group.rows()),
          Text.count(group.totalBytes()),
          Text.count(group.predictedBytes()),
          group.skippedBy(),
          group.why());
    }
    printFirst(table, entered.size());
  }

  /** Takes how many lines the whole table would have. */
  private void printFirst(TextTable table, int count) {
    out.println();
    table.print(out);
    if (count > MOST_LINES) {
      line("and " + Text.count(count - MOST_LINES) + " more, which --format csv or json lists.");
    }
  }

  private String shortened(Path path) {
    return SparseCopy.addressed(
        inspection.roots().size() == 1 && path.startsWith(inspection.roots().get(0))
            ? inspection.roots().get(0).relativize(path)
            : path);
  }

  public void print(ScanResult seen) {
    out.println();
    VerificationWords.table(inspection, seen).print(out);
    VerificationWords.sentences(seen).forEach(this::line);
  }

  private void line(String text) {
    out.println(TextTable.printable(SparseCopy.addressed(text)));
  }
}
