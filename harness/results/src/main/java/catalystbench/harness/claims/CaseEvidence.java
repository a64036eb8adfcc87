package catalystbench.harness.claims;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.footers.Chunk;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Course;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.Run;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import catalystbench.harness.verdicts.Estimate;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.verdicts.Ratio;
import catalystbench.harness.verdicts.ScanResult;
import catalystbench.protocol.Fact;
import catalystbench.protocol.PlanShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** What a run holds about one case, in the terms that claims use. */
public record CaseEvidence(Findings findings, CaseKey key) {
  public Run run() {
    return findings.run();
  }

  public Course course() {
    return run().course().orElseThrow();
  }

  String id() {
    return key.caseId();
  }

  public CaseEvidence other(String caseId) {
    return new CaseEvidence(findings, key.withCase(caseId));
  }

  public CaseEvidence control() {
    return other(run().info(id()).control());
  }

  boolean idleControl() {
    return findings.idleControls().stream().anyMatch(ratio -> ratio.key().equals(key));
  }

  private ScanResult scan() {
    return findings.scan(key).orElseThrow();
  }

  public Evidence audit() {
    return scan().evidence();
  }

  public long bytes() {
    return scan().dataBytes();
  }

  /** The control's bytes divided by its own, which count as one if there are none. */
  public double byteRatio() {
    return (double) control().bytes() / Math.max(1, bytes());
  }

  public long rowsScanned() {
    return audit().reads().rowsScanned();
  }

  /** The files from which it read data. */
  Set<String> files() {
    return scan().data().byFile().keySet();
  }

  public long directories() {
    return files().stream().map(FilenameUtils::getPath).distinct().count();
  }

  /** Every chunk of those files, read or not. */
  public List<Chunk> chunks() {
    return files().stream()
        .flatMap(file -> run().chunks().getOrDefault(file, List.of()).stream())
        .toList();
  }

  /** The bytes that it read of each column. */
  public Map<String, Long> bytesByColumn() {
    return scan().bytesByColumn(run().chunks());
  }

  /** The columns that its plan asks of the scan. */
  public List<String> columns() {
    return audit().plans().shape().scanColumns();
  }

  /** The pushed filters, without brackets; "none" if there are none. */
  public String pushed() {
    return StringUtils.defaultIfBlank(
        StringUtils.strip(audit().plans().pushedFilters(), "[]; "), "none");
  }

  /** Whether anything but a not-null test is pushed. */
  public boolean pushesComparison() {
    return audit().plans().shape().pushed().stream()
        .anyMatch(filter -> !filter.test().equals("IsNotNull"));
  }

  /** The nodes of a plan from the top down. */
  public List<PlanShape.Node> nodes(String stage) {
    return audit().plans().shape().nodes(stage);
  }

  public List<PlanShape.Node> nodes(String stage, String operator) {
    return nodes(stage).stream().filter(node -> node.operator().equals(operator)).toList();
  }

  public Fact fact(String name) {
    Fact value = audit().notes().get(name);
    if (value == null) {
      throw new BadInputException(
          "evidence/facts.csv has no " + name + " for " + id() + ", so this is not a whole run.");
    }
    return value;
  }

  public long count(String name) {
    if (fact(name) instanceof Fact.Count count) {
      return count.value();
    }
    throw new BadInputException(
        "In evidence/facts.csv, %s of %s is \"%s\", not a whole number."
            .formatted(name, id(), fact(name).text()));
  }

  public List<String> items(String name) {
    return fact(name) instanceof Fact.Items items ? items.values() : List.of(fact(name).text());
  }

  /** A fact that is a small table, without its headings. */
  public List<List<String>> rows(String name) {
    return fact(name) instanceof Fact.Rows table ? table.rows() : List.of();
  }

  public Optional<Estimate> speedup() {
    return findings.ratio(key).flatMap(Ratio::speedup);
  }

  /** Empty if it was not timed. */
  public String millis() {
    return findings.time(key).map(time -> Text.millis(time.value())).orElse("");
  }

  /** Such as "from 700 ms to 160 ms": its control's time and its own. */
  String timeAgainstControl() {
    return Stream.of(findings.time(control().key()), findings.time(key))
        .flatMap(Optional::stream)
        .map(time -> Text.millis(time.value()))
        .collect(joining(" to ", "from ", ""));
  }

  /** Such as "from 1,000 to 400 bytes, a fall by 2.50×", from its control to it. */
  public String bytesAgainstControl() {
    return fall(control().bytes(), bytes(), "bytes");
  }

  public static String fall(long from, long to, String unit) {
    if (from == to) {
      return Text.count(from) + " " + unit + " either way";
    }
    return "from %s to %s %s%s"
        .formatted(
            Text.count(from),
            Text.count(to),
            unit,
            to == 0 ? "" : ", a fall by " + Text.ratio((double) from / to));
  }

  /** The same for two of the course's values. */
  public String courseFall(String from, String to, String unit) {
    return fall(course().whole(from), course().whole(to), unit);
  }
}
