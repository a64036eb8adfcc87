package catalystbench.harness.inspection;

import static java.util.stream.Collectors.toMap;

import catalystbench.core.protocol.Reply;
import catalystbench.core.protocol.Traffic;
import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.FileRanges;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.predictions.Prediction;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * An inspection's prediction beside what Spark did.
 *
 * @param bytesAgree whether Spark read the very ranges predicted, or no others than a bound's
 * @param otherFiles those that only Spark found for the table, or that only the inspection did
 * @param traffic the requests for opening the table and for one execution, if they were counted
 */
public record Verification(
    long observedBytes,
    long overheadBytes,
    long observedRows,
    long rowsOut,
    String answer,
    String answerWithoutPushdown,
    boolean bytesAgree,
    boolean rowsAgree,
    List<String> otherFiles,
    Optional<Traffic> traffic) {
  public Verification(
      long observedBytes,
      long overheadBytes,
      long observedRows,
      long rowsOut,
      String answer,
      String answerWithoutPushdown,
      boolean bytesAgree,
      boolean rowsAgree,
      List<String> otherFiles) {
    this(
        observedBytes,
        overheadBytes,
        observedRows,
        rowsOut,
        answer,
        answerWithoutPushdown,
        bytesAgree,
        rowsAgree,
        otherFiles,
        Optional.empty());
  }

  public Verification(
      long observedBytes,
      long overheadBytes,
      long observedRows,
      long rowsOut,
      String answer,
      String answerWithoutPushdown,
      boolean bytesAgree,
      boolean rowsAgree) {
    this(
        observedBytes,
        overheadBytes,
        observedRows,
        rowsOut,
        answer,
        answerWithoutPushdown,
        bytesAgree,
        rowsAgree,
        List.of());
  }

  /**
   * @deprecated Use {@code OwnQueries}, which stores and judges an audit as a run does.
   */
  @Deprecated
  public static Verification of(Inspection inspection, Reply.Audit audit) {
    List<Reply.Read> reads = audit.reads().get(0).ranges();
    FileRanges requested =
        FileRanges.of(
            reads.stream()
                .map(
                    read ->
                        new FileRanges.Piece(
                            read.path(), new ByteRanges.Range(read.start(), read.end())))
                .toList());
    FileRanges observed =
        requested.data(
            requested.byFile().keySet().stream()
                .collect(
                    toMap(
                        path -> path,
                        path -> ParquetFile.read(Path.of(path), ParquetFile::chunks))));
    Prediction prediction = inspection.prediction(Path::toString);
    long rows = audit.rowsScanned();
    return new Verification(
        observed.bytes(),
        reads.stream().mapToLong(read -> read.end() - read.start()).sum() - observed.bytes(),
        rows,
        audit.rowsOut(),
        audit.answer(),
        audit.expectedAnswer(),
        prediction.admits(observed),
        prediction.admitsRows(rows));
  }

  public boolean rightAnswer() {
    return answer.equals(answerWithoutPushdown);
  }

  public boolean passed() {
    return otherFiles.isEmpty() && bytesAgree && rowsAgree && rightAnswer();
  }
}
