package catalystbench.harness.text;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.results.Run;
import catalystbench.harness.results.Sample;
import catalystbench.harness.results.Storage;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.protocol.Traffic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What a run says about its storage and its requests. */
final class StorageWords {
  private StorageWords() {}

  /** Empty for the page cache. */
  static String heading(Findings findings) {
    Run run = findings.run();
    List<Storage> all = run.sides().stream().map(run::storage).distinct().toList();
    if (all.equals(List.of(Storage.WARM))) {
      return "";
    }
    return all.stream().map(Storage::description).collect(joining(", and ", "Storage: ", "."))
        + (all.stream().anyMatch(Storage::modelled)
            ? " The delays are a MODEL, not those of a real store."
            : "")
        + (all.equals(List.of(Storage.COLD))
            ? ""
            : run.sides().stream()
                .map(
                    side ->
                        run.environment()
                            .setup(side)
                            .getOrDefault(
                                "conf.spark.hadoop." + Storage.STREAM, Storage.USUAL_STREAM))
                .distinct()
                .map(StorageWords::stream)
                .collect(joining()))
        + diskReads(findings);
  }

  /** Hadoop 3.5's default stream asks a store for other ranges. */
  private static String stream(String type) {
    return " The requests are those of S3A with %s=%s%s."
        .formatted(
            Storage.STREAM,
            type,
            type.equals(Storage.USUAL_STREAM) ? ", which is the default before Hadoop 3.5" : "");
  }

  /** Shows that the samples on a cold disk did read from it; empty if there are none. */
  private static String diskReads(Findings findings) {
    List<Sample> cold =
        findings.run().samples().stream().filter(sample -> sample.diskBytes().isPresent()).toList();
    List<Double> shares = new ArrayList<>();
    for (Sample sample : cold) {
      long data = findings.scan(sample.key()).map(ScanResult::dataBytes).orElse(0L);
      if (data > 0) {
        shares.add((double) sample.diskBytes().orElseThrow() / data);
      }
    }
    return shares.isEmpty()
        ? ""
        : " Each of %s read at least %s its data bytes from disk, by the kernel's count."
            .formatted(Text.count(cold.size(), "sample"), Text.ratio(Collections.min(shares)));
  }

  /** The first count of reads that differs from its prediction, and of requests from S3A's own. */
  static List<String> warnings(Findings findings) {
    List<String> warnings = new ArrayList<>();
    for (ScanResult scan : findings.scans().stream().filter(ScanResult::passed).toList()) {
      Optional<Long> predicted = scan.predictedReads(findings.run().chunks());
      if (predicted.isPresent() && !predicted.equals(scan.dataReads())) {
        warnings.add(
            "%s asks for its data in %s, where the metadata predicts %s. scans.csv has both for every case."
                .formatted(
                    scan.key().caseId(),
                    Text.count(scan.dataReads().orElseThrow(), "read"),
                    predicted.get()));
        break;
      }
    }
    for (ScanResult scan : findings.scans()) {
      Traffic traffic = scan.evidence().traffic().orElse(null);
      if (traffic != null && traffic.reported() > 0 && traffic.reported() != traffic.requests()) {
        warnings.add(
            "S3A made %s for %s, where %s are shown. Those are for its default settings, without retries; evidence/facts.csv has both for every case."
                .formatted(
                    Text.count(traffic.reported(), "request"),
                    scan.key().caseId(),
                    Text.count(traffic.requests())));
        break;
      }
    }
    return warnings;
  }

  /** What a thousand executions cost, which is the price times the requests of one. */
  static String cost(long requests, BigDecimal price) {
    return Text.grouped(
        price.multiply(BigDecimal.valueOf(requests)).stripTrailingZeros().toPlainString());
  }

  /** What a store would be asked for an inspected query. */
  static String requests(Inspection inspection, Optional<BigDecimal> price) {
    long reads = inspection.predictedReads();
    long footers = 2 * inspection.filesOpened();
    long listings = inspection.snapshot().isPresent() ? 0 : inspection.folders();
    String text =
        "An object store would get %s for that data, and at least %s for the footers of %s."
            .formatted(
                (inspection.exact() ? "" : "about ") + Text.count(reads, "request"),
                Text.count(footers),
                Text.count(inspection.filesOpened(), "file"));
    if (listings > 0) {
      text += " Finding the files takes " + Text.count(listings, "listing");
      text += listings > 1 ? ", or on S3A from Spark 4, one for every 1,000 files." : ".";
    }
    Optional<String> cost = price.map(amount -> cost(reads + footers, amount));
    return text
        + cost.map(" Those reads cost %s for a thousand queries."::formatted).orElse("")
        + stream(Storage.USUAL_STREAM);
  }
}
