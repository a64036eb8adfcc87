package catalystbench.harness.pipeline;

import static java.util.Objects.requireNonNull;

import catalystbench.core.protocol.CaseSpec;
import catalystbench.harness.results.CaseKey;
import catalystbench.harness.results.TimingRule;
import catalystbench.harness.support.Log;
import catalystbench.harness.support.Parallel;
import catalystbench.harness.support.Progress;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.support.Text;
import catalystbench.harness.timing.Schedule;
import catalystbench.harness.timing.Timer;
import catalystbench.harness.timing.TimingWorker;
import catalystbench.harness.workers.Responder;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;

/**
 * Starts a fresh worker for each side, has them time the cases that passed every side's audit, and
 * ends them.
 *
 * @param primer the tiny file on which workers warm up, as they name it
 * @param plans each side's audited plans, by case id
 */
record Timing(
    Starter starter,
    String primer,
    List<CaseSpec> cases,
    Map<Side, Map<String, String>> plans,
    Schedule schedule,
    long seed,
    TimingWorker.Store store) {
  /** Starts a worker with Spark, under a name for its log. */
  interface Starter {
    Responder start(Side side, String log) throws IOException;
  }

  List<CaseSpec> timed() {
    return cases.stream()
        .filter(spec -> plans.values().stream().allMatch(own -> own.containsKey(spec.id())))
        .toList();
  }

  void timeAll(Terminal terminal) throws IOException {
    Progress progress =
        new Progress(
            terminal,
            "Timing "
                + Text.count(timed().size(), "case")
                + " in "
                + Text.count(schedule.workers(), "worker"));
    for (int index = 0; index < schedule.workers(); index++) {
      int number = index + 1;
      timeOnce(
          number,
          key -> true,
          share -> progress.reached((number - 1 + share) / schedule.workers(), "worker " + number));
    }
    progress.finish();
  }

  void timeOnce(int number, Predicate<CaseKey> wanted, DoubleConsumer progress) throws IOException {
    Queue<TimingWorker> started = new ConcurrentLinkedQueue<>();
    List<Side> sides = new ArrayList<>(plans.keySet());
    Random order = new Random(new SplittableRandom(seed + number).nextLong());
    sides.sort(Comparator.comparing(Side::name));
    Collections.shuffle(sides, order);
    try {
      List<TimingWorker> workers =
          Parallel.map(
              sides,
              side -> {
                TimingWorker worker =
                    new TimingWorker(
                        starter.start(side, Log.WORKER.of(side.name(), number)),
                        side,
                        number,
                        store);
                started.add(worker);
                worker.prepare(
                    timed().stream().map(CaseSpec::id).toList(), requireNonNull(plans.get(side)));
                worker.prime(primer, schedule.primingQueries());
                return worker;
              });
      new Timer(schedule, timed(), order).time(workers, wanted, progress);
    } finally {
      started.forEach(TimingWorker::close);
    }
  }

  /** Applies the rule to the lesson's cases among the timed ones, or to all if there are none. */
  void follow(TimingRule rule, TimingWorker.Store ruleStore) throws IOException {
    List<CaseSpec> lesson =
        timed().stream().filter(spec -> spec.sets().contains(CaseSpec.LESSON)).toList();
    for (Side side : plans.keySet()) {
      try (TimingWorker worker =
          new TimingWorker(
              starter.start(side, Log.RULE.of(side.name() + "-" + rule.label())),
              side,
              1,
              ruleStore)) {
        for (CaseSpec spec : lesson.isEmpty() ? timed() : lesson) {
          worker.follow(rule, spec.id());
        }
      }
    }
  }
}
