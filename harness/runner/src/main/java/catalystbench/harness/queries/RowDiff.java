package catalystbench.harness.queries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import catalystbench.core.protocol.RowLine;
import catalystbench.harness.support.Text;
import com.google.code.externalsorting.ExternalSort;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * How two results differ, beyond the tolerance. They are sorted on disk, so memory stays flat.
 *
 * @param reordered whether they hold the same rows in another order, under an ORDER BY
 */
public record RowDiff(Unmatched gone, Unmatched added, boolean reordered) {
  private static final long SORTED_AT_ONCE_BYTES = 32 << 20;

  /** The rows that only one side has. */
  public static final class Unmatched {
    private static final int EXAMPLES = 5;

    /**
     * Rows that tie in one number can sort differently by the next, so a row waits for its twin.
     */
    private static final int MOST_WAITING = 2_000;

    private final List<String> waiting = new ArrayList<>();
    private long more;

    private void add(String row, Unmatched other) {
      if (more + other.more == 0) {
        for (int i = other.waiting.size() - 1; i >= 0; i--) {
          if (Floats.close(row, other.waiting.get(i))) {
            other.waiting.remove(i);
            return;
          }
        }
      }
      if (waiting.size() < MOST_WAITING) {
        waiting.add(row);
      } else {
        more++;
      }
    }

    public long count() {
      return waiting.size() + more;
    }

    public List<List<String>> examples() {
      return waiting.stream().limit(EXAMPLES).map(RowLine::cells).toList();
    }
  }

  /** None if they are equal. */
  public static Optional<RowDiff> between(ResultRows base, ResultRows candidate)
      throws IOException {
    if (base.checksum().equals(candidate.checksum())) {
      return Optional.empty();
    }
    Unmatched gone = new Unmatched();
    Unmatched added = new Unmatched();
    Path work = Files.createTempDirectory(requireNonNull(base.folder().getParent()), "sort-");
    try (BufferedReader left = sorted(base, work);
        BufferedReader right = sorted(candidate, work)) {
      String one = left.readLine();
      String other = right.readLine();
      while (one != null || other != null) {
        if (one != null
            && other != null
            && Floats.close(RowLine.values(one), RowLine.values(other))) {
          one = left.readLine();
          other = right.readLine();
        } else if (one != null && (other == null || one.compareTo(other) < 0)) {
          gone.add(RowLine.values(one), added);
          one = left.readLine();
        } else {
          added.add(RowLine.values(requireNonNull(other)), gone);
          other = right.readLine();
        }
      }
    } finally {
      PathUtils.deleteDirectory(work);
    }
    boolean sameRows = gone.count() + added.count() == 0;
    return sameRows && sameOrder(base, candidate)
        ? Optional.empty()
        : Optional.of(new RowDiff(gone, added, sameRows));
  }

  private static BufferedReader sorted(ResultRows rows, Path work) throws IOException {
    Path keyed = Files.createTempFile(work, "keyed", "");
    try (ResultRows.Lines lines = new ResultRows.Lines(rows.folder());
        Writer out = Files.newBufferedWriter(keyed)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        out.write(
            Floats.sortKey(RowLine.values(line)) + RowLine.KEY_END + RowLine.values(line) + "\n");
      }
    }
    Path sorted = Files.createTempFile(work, "sorted", "");
    ExternalSort.mergeSortedFiles(
        ExternalSort.sortInBatch(
            Files.newBufferedReader(keyed),
            Files.size(keyed),
            Comparator.naturalOrder(),
            ExternalSort.DEFAULTMAXTEMPFILES,
            SORTED_AT_ONCE_BYTES,
            UTF_8,
            work.toFile(),
            false,
            0,
            false,
            false),
        sorted.toFile(),
        Comparator.naturalOrder(),
        UTF_8);
    Files.delete(keyed);
    return Files.newBufferedReader(sorted);
  }

  /** Only the keys are compared, since rows that tie may come in any order. */
  private static boolean sameOrder(ResultRows base, ResultRows candidate) throws IOException {
    try (ResultRows.Lines left = new ResultRows.Lines(base.folder());
        ResultRows.Lines right = new ResultRows.Lines(candidate.folder())) {
      for (String line = left.next(); line != null; line = left.next()) {
        if (!Floats.close(RowLine.key(line), RowLine.key(requireNonNull(right.next())))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Such as "2 rows gone and 1 new". */
  public String text() {
    return reordered
        ? "the same rows in another order"
        : Text.count(gone.count(), "row") + " gone and " + Text.count(added.count()) + " new";
  }
}
