package catalystbench.harness.text;

import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.inspection.FooterSummary;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.InspectionFindings;
import catalystbench.harness.inspection.RowGroupFinding;
import catalystbench.harness.results.Csv;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Storage;
import catalystbench.harness.verdicts.ScanResult;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints an inspection for a program, as docs/inspect.md describes. */
public final class InspectionData {
  private static final Csv CSV =
      new Csv("inspection.csv", "file,row_group,rows,total_bytes,predicted_bytes,skipped_by");
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

  private InspectionData() {}

  public static void printCsv(Inspection inspection, PrintWriter out) throws IOException {
    CSV.print(
        out,
        Stream.concat(
            inspection.rowGroups().stream()
                .map(
                    group ->
                        List.<Object>of(
                            SparseCopy.addressed(group.file().path()),
                            group.index(),
                            group.rows(),
                            group.totalBytes(),
                            inspection.readable() ? group.predictedBytes() : "",
                            inspection.readable() ? group.skippedBy() : "")),
            inspection.deletes().entrySet().stream()
                .map(
                    file ->
                        List.<Object>of(
                            file.getKey().toString(), "", "", "", file.getValue().bytes(), ""))));
  }

  public static void printJson(
      Inspection inspection, Optional<ScanResult> verification, PrintWriter out)
      throws IOException {
    boolean readable = inspection.readable();
    Optional<String> table =
        inspection.snapshot().map(each -> each.format().title() + " " + each.version());
    ObjectNode json =
        JSON.createObjectNode()
            .putPOJO("writers", inspection.inventory().writers())
            .put("files", inspection.tree().files().size())
            .put("rows", inspection.sum(RowGroupFinding::rows))
            .put("total_bytes", inspection.sum(RowGroupFinding::totalBytes))
            .put("exact", inspection.exact())
            .put("readable", readable)
            .put("table", table.orElse(""))
            .put("predicted_bytes", readable ? inspection.predictedBytes() : null)
            .put("predicted_rows", readable ? inspection.predictedRows() : null)
            .put(
                "ideal_bytes",
                readable
                    ? inspection.sum(RowGroupFinding::idealBytes) + inspection.deleteBytes()
                    : null)
            .put("predicted_reads", readable ? inspection.predictedReads() : null)
            .put("s3a_input_stream", Storage.USUAL_STREAM)
            .put("delete_bytes", readable ? inspection.deleteBytes() : null)
            .put("files_opened", readable ? inspection.filesOpened() : null)
            .put("folders", inspection.folders());
    ArrayNode conclusion = json.putArray("conclusion");
    InspectionFindings.of(inspection).forEach(line -> conclusion.add(SparseCopy.addressed(line)));
    ArrayNode columns = json.putArray("columns");
    inspection
        .inventory()
        .columns()
        .forEach(
            column ->
                put(
                    columns
                        .addObject()
                        .put(
                            "files_with_table_statistics",
                            inspection.filesWithRange(column).orElse(null)),
                    column));
    ArrayNode groups = json.putArray("row_groups");
    inspection.rowGroups().forEach(group -> put(groups.addObject(), group, readable));
    verification.ifPresent(seen -> put(json.putObject("verification"), seen));
    JSON.writerWithDefaultPrettyPrinter().writeValue(out, json);
    out.println();
  }

  private static void put(ObjectNode json, FooterSummary.Column column) {
    json.put("name", column.name())
        .put("type", column.type())
        .put("bytes", column.bytes())
        .put("chunks", column.chunks())
        .put("with_statistics", column.withStatistics())
        .put("with_dictionary", column.withDictionary())
        .put("with_page_index", column.withPageIndex())
        .put("with_bloom_filter", column.withBloomFilter());
  }

  private static void put(ObjectNode json, RowGroupFinding group, boolean readable) {
    json.put("file", SparseCopy.addressed(group.file().path()))
        .put("row_group", group.index())
        .put("rows", group.rows())
        .put("total_bytes", group.totalBytes())
        .put("predicted_bytes", readable ? group.predictedBytes() : null)
        .put("predicted_reads", readable ? group.predictedReads() : null)
        .put("skipped_by", readable ? group.skippedBy() : "")
        .put("why", readable ? group.why() : "Spark cannot read it");
    ArrayNode read = json.putArray("rows_read");
    if (readable) {
      group
          .predicted()
          .keptRows()
          .forEach(rows -> read.addArray().add(rows.start()).add(rows.end()));
    }
  }

  private static void put(ObjectNode json, ScanResult seen) {
    Evidence evidence = seen.evidence();
    json.put("observed_bytes", seen.dataBytes())
        .put("overhead_bytes", seen.overheadBytes())
        .put("observed_rows", evidence.reads().rowsScanned())
        .put("rows_out", evidence.result().rows());
    evidence
        .traffic()
        .ifPresent(all -> json.put("requests", all.requests()).put("listings", all.listings()));
    json.put("same_files", seen.otherFiles().isEmpty())
        .put("same_answer", seen.rightAnswer())
        .put("passed", seen.verified());
  }
}
