package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code check} catches in a stored run. */
class CheckTest {
  private final StoredRun run = Fixtures.EVERY_CASE;

  @Test
  void checkCatchesOneEditedByteCount(@TempDir Path copy) throws IOException {
    long bytes = run.scan("pruning/all-columns", "data_bytes");
    Fixtures.edited(
        run.folder(),
        copy,
        "scans.csv",
        text ->
            text.replaceFirst(
                bytes + "," + bytes + "," + bytes, bytes + "," + bytes + "," + (bytes + 1)));
    assertThat(Cli.run("check", copy).exits(1).out())
        .contains("scans.csv, line 2: data_bytes of pruning/all-columns");
  }

  @ParameterizedTest
  @CsvSource({
    "evidence/ranges.csv, '(pruning/all-columns,predicted,[^,]+),4,', '$1,5,'",
    "evidence/chunks.csv, '(?m)^(source/1-[^,]+,0,\\d+,VendorID),4,', '$1,5,'",
    "ratios.csv, '(pushdown/no-filter),1,', '$1,1.01,'",
    "claims.csv, '(views.register,.*),holds,', '$1,fails,'",
    "evidence/facts.csv, '(views/register,jobs),0', '$1,1'",
    "scans.csv, '.*pushdown/sorted,.*\\n', ''",
    "evidence/audits.csv, '(views/cached,.*,n\\d+)-', '$1-f'"
  })
  void checkCatchesOtherEdits(String file, String pattern, String replacement, @TempDir Path copy)
      throws IOException {
    Fixtures.edited(run.folder(), copy, file, text -> text.replaceFirst(pattern, replacement));
    assertThat(Cli.run("check", copy).exits(1).out()).contains("FAILED");
  }

  @Test
  void checkReadsAFileThatASpreadsheetSaved(@TempDir Path copy) throws IOException {
    Fixtures.edited(
        run.folder(),
        copy,
        "ratios.csv",
        text ->
            "\uFEFF"
                + text.replace(',', ';')
                    .replaceAll(";(\\d+)\\.(\\d+);", ";$1,$2;")
                    .replace("\n", "\r\n"));
    Cli.run("check", copy).exits(0);
  }

  @Test
  void aFolderThatHoldsARunIsNotOverwritten() throws IOException {
    String before = Files.readString(run.folder().resolve("environment.csv"));
    Cli.run("run", "--out", run.folder()).refuses("already holds a run");
    assertThat(run.folder().resolve("environment.csv")).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a fall by 2.52× | a fall by 25.2×",
        "a fall by 2.46× | a fall by 24.6×",
        "392 to 69 ms | 39 to 269 ms",
        "392 to 69 ms | 392 to 69 s",
        "3 of 19 columns | 31 of 9 columns",
        "the table's root | the zone's directory"
      })
  void checkCatchesAMovedPointAnotherUnitAndAnotherFinding(
      String right, String wrong, @TempDir Path copy) throws IOException {
    Fixtures.edited(run.folder(), copy, "claims.csv", text -> text.replace(right, wrong));
    assertThat(Cli.run("check", copy).exits(1).out()).contains("FAILED", "claims.csv");
  }

  @Test
  void aStatementMayBeReworded(@TempDir Path copy) throws IOException {
    Fixtures.edited(
        run.folder(),
        copy,
        "claims.csv",
        text -> text.replace("makes the scan ask for", "narrows the scan to"));
    Cli.run("check", copy).exits(0);
  }

  @Test
  void aTablesTextAndCellsMustAgree(@TempDir Path copy) throws IOException {
    Fixtures.edited(
        run.folder(), copy, "evidence/facts.csv", text -> text.replace("; 44395, ", "; 44396, "));
    Cli.run("check", copy).refuses("facts.csv, line", "differ");
  }
}
