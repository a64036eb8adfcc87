package catalystbench.harness.bisection;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds for each case the first release that behaves like the bad one. A release is tried once, for
 * all the cases that need it. Like any bisection, it assumes that a case changes once.
 */
final class ReleaseSearch {
  /** Tries a release. */
  interface Oracle {
    /** Whether each case behaves as on the bad release. One that cannot be told is left out. */
    Map<String, Boolean> likeBad(String release, List<String> caseIds) throws IOException;
  }

  /** Two releases with none between them but those that were skipped. */
  record Step(String lastGood, String firstBad, List<String> skipped) {}

  private final List<String> releases;
  private final Oracle oracle;
  private final Map<String, Step> found = new HashMap<>();

  private ReleaseSearch(List<String> releases, Oracle oracle) {
    this.releases = releases;
    this.oracle = oracle;
  }

  /** Takes the releases from the good one to the bad one. */
  static Map<String, Step> of(List<String> releases, List<String> caseIds, Oracle oracle)
      throws IOException {
    ReleaseSearch search = new ReleaseSearch(releases, oracle);
    search.narrow(0, releases.size() - 1, Set.of(), caseIds);
    return search.found;
  }

  private void narrow(int good, int bad, Set<Integer> skipped, List<String> caseIds)
      throws IOException {
    List<Integer> open =
        IntStream.range(good + 1, bad).filter(i -> !skipped.contains(i)).boxed().toList();
    if (open.isEmpty() || caseIds.isEmpty()) {
      caseIds.forEach(
          id ->
              found.put(
                  id,
                  new Step(
                      releases.get(good), releases.get(bad), releases.subList(good + 1, bad))));
      return;
    }
    int next = next(good, bad, open);
    Map<String, Boolean> likeBad = oracle.likeBad(releases.get(next), caseIds);
    narrow(
        good,
        next,
        skipped,
        caseIds.stream().filter(id -> likeBad.getOrDefault(id, false)).toList());
    narrow(
        next,
        bad,
        skipped,
        caseIds.stream().filter(id -> !likeBad.getOrDefault(id, true)).toList());
    narrow(
        good,
        bad,
        Stream.concat(skipped.stream(), Stream.of(next)).collect(toSet()),
        caseIds.stream().filter(id -> !likeBad.containsKey(id)).toList());
  }

  /** Most changes come with a new minor version, so the ends of such lines are tried first. */
  private int next(int good, int bad, List<Integer> open) {
    List<Integer> ends = open.stream().filter(i -> !line(i).equals(line(i + 1))).toList();
    if (!ends.isEmpty()) {
      return ends.get(ends.size() / 2);
    }
    return line(good).equals(line(bad)) ? open.get(open.size() / 2) : open.get(0);
  }

  private String line(int release) {
    return releases.get(release).replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }
}
