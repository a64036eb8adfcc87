package catalystbench.harness.timing;

import catalystbench.harness.verdicts.Change;
import catalystbench.harness.verdicts.ChangeVerdict;
import catalystbench.harness.verdicts.Rule;
import java.io.IOException;
import java.util.List;

/** The stopping rule of a comparison: pairs of workers are added while a case is undecided. */
public final class Looks {
  /** Where pairs come from. */
  public interface Source {
    /** Times these changes in fresh workers. */
    void addPair(int number, List<Change> undecided) throws IOException;

    /** The changes as they stand, none being at its last look. */
    List<Change> changes() throws IOException;

    boolean roomForAnother();
  }

  private Looks() {}

  /** Returns the pair after which the budget ran out, or 0 if all were decided before that. */
  public static int take(Source source, List<Change> timed, int leastPairs) throws IOException {
    List<Change> undecided = timed;
    for (int pair = 1; !undecided.isEmpty(); pair++) {
      source.addPair(pair, undecided);
      if (pair >= leastPairs) {
        if (pair < Rule.LEAST_PAIRS || !source.roomForAnother()) {
          return pair;
        }
        undecided =
            source.changes().stream()
                .filter(change -> change.is(ChangeVerdict.INCONCLUSIVE))
                .toList();
      }
    }
    return 0;
  }
}
