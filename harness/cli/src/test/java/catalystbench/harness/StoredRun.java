package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.support.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A run's folder, read through its documented files by another CSV reader than ours. */
public record StoredRun(Path folder) {

  public List<List<String>> select(String file, String columns, String where) {
    return DuckDb.query(
        "SELECT "
            + columns
            + " FROM read_csv("
            + DuckDb.literal(folder.resolve(file))
            + ", all_varchar = true, header = true) WHERE "
            + where);
  }

  public String cell(String file, String caseId, String column) {
    List<List<String>> rows = select(file, column, "\"case\" = '" + caseId + "'");
    assertThat(rows).as(caseId + " in " + file).hasSize(1);
    return rows.get(0).get(0);
  }

  public long scan(String caseId, String column) {
    return Long.parseLong(cell("scans.csv", caseId, column));
  }

  public String verdict(String caseId) {
    return cell("scans.csv", caseId, "verdict");
  }

  public String plan(String caseId, String stage) throws IOException {
    return Files.readString(
        folder.resolve("plans/" + Build.defaultSpark() + "/" + caseId + "." + stage + ".txt"));
  }
}
