package catalystbench.harness.queries;

import catalystbench.core.protocol.Fact;
import catalystbench.core.protocol.Reply;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.Evidence;
import catalystbench.harness.results.ScriptNotes;
import catalystbench.harness.results.Witness;
import catalystbench.harness.workers.Scrubber;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** One execution of a script. Closing it deletes its rows. */
public record Attempt(Reply reply, ResultRows rows) implements AutoCloseable {
  /** None if it ended in an error. */
  public Optional<Reply.Examined> examined() {
    return reply instanceof Reply.Examined examined ? Optional.of(examined) : Optional.empty();
  }

  /** Whether both have an answer, and it is the same. */
  boolean agreesWith(Attempt other) throws IOException {
    return examined().isPresent()
        && other.examined().isPresent()
        && RowDiff.between(rows, other.rows).isEmpty();
  }

  /** With no witness yet. Spark's messages quote values, so they are kept only where rows are. */
  public Evidence evidence(CaseKey key, ReadFiles files, Scrubber scrubber, boolean keepRows) {
    Map<String, Fact> notes = new TreeMap<>();
    if (reply instanceof Reply.Refused refused) {
      notes.put(ScriptNotes.ERROR, new Fact.Words(refused.errorClass()));
      if (keepRows) {
        notes.put(ScriptNotes.MESSAGE, new Fact.Words(scrubber.scrub(refused.message())));
      }
      return Evidence.failed(key, notes);
    }
    Reply.Examined examined = examined().orElseThrow();
    notes.putAll(examined.audit().notes());
    notes.put(
        ScriptNotes.SCHEMA,
        new Fact.Rows(
            List.of("column", "type"),
            IntStream.range(0, examined.names().size())
                .mapToObj(
                    i ->
                        List.of(
                            scrubber.withoutSecrets(examined.names().get(i)),
                            examined.types().get(i)))
                .toList()));
    if (!examined.unobserved().isEmpty()) {
      notes.put(ScriptNotes.UNOBSERVED, new Fact.Items(examined.unobserved()));
    }
    return files
        .evidence(key, examined.audit(), scrubber)
        .answered(rows.count(), rows.checksum(), Witness.NONE, rows.checksum(), notes);
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(rows.folder());
  }
}
