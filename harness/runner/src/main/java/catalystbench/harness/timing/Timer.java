package catalystbench.harness.timing;

import catalystbench.core.protocol.CaseSpec;
import catalystbench.harness.results.CaseKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Warms workers up on all their cases together, then has cases and workers take turns. */
public final class Timer {
  /** Roughly the part of a batch's time that is warm-up; it only steers the progress shown. */
  private static final double WARM_UP_SHARE = 0.7;

  private final Schedule schedule;
  private final List<List<String>> batches;
  private final Random order;

  public Timer(Schedule schedule, List<CaseSpec> cases) {
    this(schedule, cases, new Random());
  }

  /** Takes what shuffles the turns. */
  public Timer(Schedule schedule, List<CaseSpec> cases, Random order) {
    this.order = order;
    this.schedule = schedule;
    this.batches = Batches.of(cases);
  }

  /**
   * Takes one worker for each side. All cases warm up, so that every worker is warmed alike, and
   * the wanted ones are measured.
   */
  public void time(List<TimingWorker> workers, Predicate<CaseKey> wanted, DoubleConsumer progress)
      throws IOException {
    for (int index = 0; index < batches.size(); index++) {
      int before = index;
      Schedule own = index == 0 ? schedule : schedule.forLaterBatch();
      DoubleConsumer within = share -> progress.accept((before + share) / batches.size());
      WarmUp paces =
          warmUp(
              workers,
              batches.get(index),
              index + 1,
              own,
              share -> within.accept(share * WARM_UP_SHARE));
      measure(
          round(workers, batches.get(index), paces, wanted),
          workers,
          index + 1,
          own,
          share -> within.accept(WARM_UP_SHARE + share * (1 - WARM_UP_SHARE)));
    }
  }

  /** Goes on until every side is done, so that all are equally warm. Returns the first side's. */
  private static WarmUp warmUp(
      List<TimingWorker> workers,
      List<String> caseIds,
      int batch,
      Schedule schedule,
      DoubleConsumer progress)
      throws IOException {
    List<WarmUp> states = workers.stream().map(worker -> new WarmUp(caseIds, schedule)).toList();
    WarmUp leader = states.get(0);
    while (!states.stream().allMatch(WarmUp::done)) {
      String caseId = leader.next();
      int executions = leader.executions(caseId);
      for (int i = 0; i < workers.size(); i++) {
        states.get(i).record(caseId, workers.get(i).warmUp(caseId, executions, batch));
      }
      progress.accept(leader.share());
    }
    return leader;
  }

  private record Turn(TimingWorker worker, CaseKey key, int executions) {}

  /**
   * One round, as groups of turns on one case. A machine's speed changes within a second, so sides
   * that are compared take turns of a single execution.
   */
  private static List<List<Turn>> round(
      List<TimingWorker> workers, List<String> caseIds, WarmUp paces, Predicate<CaseKey> wanted) {
    List<List<Turn>> groups = new ArrayList<>();
    for (String id : caseIds) {
      groups.addAll(
          workers.size() == 1
              ? List.of(turns(workers, id, paces.executions(id), wanted))
              : Collections.nCopies(paces.turnsPerRound(id), turns(workers, id, 1, wanted)));
    }
    groups.removeIf(List::isEmpty);
    return groups;
  }

  /** Every worker gets as many turns as the busiest, or it would stay colder. */
  private static List<Turn> turns(
      List<TimingWorker> workers, String caseId, int executions, Predicate<CaseKey> wanted) {
    List<List<Turn>> byWorker =
        workers.stream()
            .map(
                worker ->
                    worker.keys(caseId).stream()
                        .filter(wanted)
                        .map(key -> new Turn(worker, key, executions))
                        .toList())
            .filter(turns -> !turns.isEmpty())
            .toList();
    int most = byWorker.stream().mapToInt(List::size).max().orElse(0);
    return byWorker.stream()
        .flatMap(turns -> IntStream.range(0, most).mapToObj(i -> turns.get(i % turns.size())))
        .toList();
  }

  private void measure(
      List<List<Turn>> groups,
      List<TimingWorker> workers,
      int batch,
      Schedule own,
      DoubleConsumer progress)
      throws IOException {
    long started = System.nanoTime();
    int turnsPerGroup = groups.stream().mapToInt(List::size).max().orElse(0);
    double share = groups.isEmpty() ? 1 : 0;
    for (int round = 1; share < 1; round++) {
      for (List<Turn> turns : shuffled(groups)) {
        for (Turn turn : shuffled(turns)) {
          workers.stream()
              .filter(other -> !other.equals(turn.worker()))
              .forEach(TimingWorker::awaitIdle);
          turn.worker().measure(turn.key(), turn.executions(), batch, round);
        }
      }
      // Another round begins only if most of it fits.
      share =
          Math.min(
              (double) round / own.rounds(),
              (System.nanoTime() - started)
                  * (1 + 0.5 / round)
                  / (own.leastMeasuring().toNanos() * Math.min(turnsPerGroup, 2L * workers.size())
                      + 1.0));
      progress.accept(Math.min(1, share));
    }
  }

  private <T> List<T> shuffled(Collection<T> items) {
    List<T> shuffled = new ArrayList<>(items);
    Collections.shuffle(shuffled, order);
    return shuffled;
  }
}
