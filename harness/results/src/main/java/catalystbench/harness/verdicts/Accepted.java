package catalystbench.harness.verdicts;

import catalystbench.harness.results.Csv;
import catalystbench.harness.results.Run;
import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The differences that a user knows of. They are stored with the run, among its facts. */
public final class Accepted {
  private static final String PREFIX = "accepted.";
  private static final String BETWEEN = "; ";
  private static final int MOST_BYTES = 16 << 20;

  private Accepted() {}

  /** Takes an earlier changes.csv, or those of its rows and columns that are needed. */
  public static Map<String, String> read(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MOST_BYTES) {
      throw new BadInputException(
          "--accept "
              + file
              + " is not a file of up to 16 MB. Give a copy of a comparison's changes.csv.");
    }
    Map<String, String> facts = new TreeMap<>();
    for (Csv.Line line : new Csv(file.toString(), "case,differences").read(Path.of(""))) {
      if (line.text("case").isEmpty()) {
        throw line.error("it names no case");
      }
      if (!line.text("differences").isEmpty()) {
        facts.merge(
            PREFIX + line.text("case"),
            line.text("differences"),
            (one, other) -> one + BETWEEN + other);
      }
    }
    return facts;
  }

  /** A difference's text holds both sides' values, so one that changes again is not listed. */
  static boolean lists(Run run, String caseId, Difference difference) {
    return (BETWEEN + run.fact(PREFIX + caseId) + BETWEEN)
        .contains(BETWEEN + difference.text() + BETWEEN);
  }
}
