package catalystbench.worker.requests;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import catalystbench.protocol.Reply;
import catalystbench.protocol.Request;
import catalystbench.worker.Execution;
import catalystbench.worker.Meters;
import catalystbench.worker.Session;
import catalystbench.worker.audit.Operators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.LongStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;

/** Runs a case under Java Flight Recorder, untimed, and says where its time goes. */
final class Profiler extends SparkListener {
  private static final Duration PERIOD = Duration.ofMillis(5);
  private static final double NEAR = 1.15;
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final String JAVA = "jdk.ExecutionSample";
  private static final String NATIVE = "jdk.NativeMethodSample";

  /** A thread that waits is never sampled. */
  private static final List<String> WAITS =
      List.of("jdk.ThreadPark", "jdk.ThreadSleep", "jdk.JavaMonitorWait", "jdk.JavaMonitorEnter");

  private final SortedMap<Integer, Long> stageNanos = new ConcurrentSkipListMap<>();

  private Profiler() {}

  static Reply.Profile profile(Session session, Request.Profile request) throws IOException {
    SparkContext spark = session.spark().sparkContext();
    Path file = Files.createTempFile("profile", ".jfr");
    Profiler listener = new Profiler();
    session.inject(0);
    Instant from;
    int executions = 0;
    long nanos = 0;
    try (Execution execution = session.begin(request.caseId());
        Recording recording = new Recording()) {
      recording.enable(JAVA).withPeriod(PERIOD);
      recording.enable(NATIVE).withPeriod(PERIOD);
      WAITS.forEach(
          wait -> recording.enable(wait).withThreshold(Duration.ofMillis(1)).withStackTrace());
      recording.start();
      if (request.paceNanos() > 0) {
        regainPace(execution, request.paceNanos());
      }
      from = Instant.now();
      Meters.awaitEvents(spark);
      spark.addSparkListener(listener);
      for (; nanos < request.millis() * 1_000_000; executions++) {
        execution.reset();
        long started = System.nanoTime();
        execution.run();
        nanos += System.nanoTime() - started;
      }
      recording.stop();
      recording.dump(file);
      Meters.awaitEvents(spark);
    } finally {
      spark.removeSparkListener(listener);
    }
    List<Long> stages = listener.stages(executions);
    return new Reply.Profile(
        nanos / executions,
        stages,
        stacks(
            RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getStartTime().isAfter(from))
                .toList(),
            stages.stream().mapToLong(each -> each).sum(),
            executions));
  }

  /** Starting JFR throws compiled code away, and the next executions take several times as long. */
  private static void regainPace(Execution execution, long paceNanos) {
    long began = System.nanoTime();
    long latest;
    do {
      execution.reset();
      long started = System.nanoTime();
      execution.run();
      latest = System.nanoTime() - started;
    } while (latest > NEAR * paceNanos && System.nanoTime() - began < PATIENCE.toNanos());
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted stage) {
    stageNanos.put(
        stage.stageInfo().stageId(), 1_000_000 * stage.stageInfo().taskMetrics().executorRunTime());
  }

  /** Their sum alone, where executions differ in their number of stages. */
  private List<Long> stages(int executions) {
    List<Long> all = List.copyOf(stageNanos.values());
    long[] means = new long[all.size() % executions == 0 ? all.size() / executions : 1];
    for (int i = 0; i < all.size(); i++) {
      means[i % means.length] += all.get(i) / executions;
    }
    return LongStream.of(means).boxed().toList();
  }

  /** A task's waits are measured. JFR drops samples, so these share the rest of its time. */
  private static List<Reply.Stack> stacks(
      List<RecordedEvent> events, long taskNanos, int executions) {
    Map<List<String>, Double> nanos = new HashMap<>();
    Map<List<String>, Double> samples = new HashMap<>();
    double nativeWeight = nativeWeight(events);
    long waited = 0;
    for (RecordedEvent event : events) {
      String type = event.getEventType().getName();
      List<String> frames = Operators.frames(event);
      // Spark 4.2 renames a thread between its tasks, and JFR keeps the name that it saw first.
      boolean inTask = thread(event).matches("Executor task (launch|idle) worker.*");
      if (inTask && WAITS.contains(type)) {
        // A thread of the pool also waits for its next task.
        if (frames.stream().noneMatch(frame -> frame.endsWith("ThreadPoolExecutor.getTask"))) {
          long each = event.getDuration().toNanos() / executions;
          nanos.merge(Operators.ofTask(frames), (double) each, Double::sum);
          waited += each;
        }
      } else if (inTask && !frames.isEmpty()) {
        samples.merge(
            Operators.ofTask(frames), type.equals(NATIVE) ? nativeWeight : 1, Double::sum);
      } else if (type.equals(JAVA)
          && frames.stream().anyMatch(frame -> frame.startsWith("org.apache.spark.sql."))) {
        nanos.merge(
            Operators.ofPlanning(frames), (double) PERIOD.toNanos() / executions, Double::sum);
      }
    }
    double each =
        Math.max(0, taskNanos - waited)
            / samples.values().stream().mapToDouble(weight -> weight).sum();
    samples.forEach((frames, weight) -> nanos.merge(frames, weight * each, Double::sum));
    return nanos.entrySet().stream()
        .map(stack -> new Reply.Stack(stack.getKey(), Math.round(stack.getValue())))
        .toList();
  }

  /**
   * In each period, JFR samples up to five threads in Java but only one in native code, by turns.
   * Spark's network threads are always there, so their share of the turns tells how many take part.
   */
  private static double nativeWeight(List<RecordedEvent> events) {
    Map<String, Long> turns =
        events.stream()
            .filter(event -> event.getEventType().getName().equals(NATIVE))
            .collect(groupingBy(Profiler::thread, counting()));
    return turns.isEmpty()
        ? 1
        : turns.values().stream().mapToDouble(count -> count).sum()
            / Collections.max(turns.values());
  }

  private static String thread(RecordedEvent event) {
    RecordedThread thread =
        event.hasField("sampledThread") ? event.getThread("sampledThread") : event.getThread();
    return thread == null ? "" : String.valueOf(thread.getJavaName());
  }
}
