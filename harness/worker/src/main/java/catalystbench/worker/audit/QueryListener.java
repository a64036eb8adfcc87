package catalystbench.worker.audit;

import catalystbench.protocol.Traffic;
import catalystbench.worker.Meters;
import catalystbench.worker.storage.StoreMeter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.jspecify.annotations.Nullable;

/** Watches one query from all three sides: the file system, the tasks and the final plan. */
final class QueryListener extends SparkListener {
  /**
   * What was seen.
   *
   * @param plan none if the work ran no SQL
   */
  record Seen(
      List<Recorder.Opened> streams,
      boolean readsMissed,
      long filesOpened,
      long sparkReportedBytes,
      long recordsRead,
      long jobs,
      Traffic traffic,
      Optional<SparkPlan> plan) {
    List<FileSourceScanExec> fileScans() {
      // A cache that was filled meanwhile has the scan behind it. One that was full opens no file.
      return plan.stream().flatMap(root -> Plans.scans(root, filesOpened > 0)).toList();
    }

    /** An RDD hides its scan from the plan, and then only the tasks can count the rows. */
    long rowsScanned() {
      return fileScans().isEmpty() && filesOpened > 0
          ? recordsRead + deletedRows()
          : fileScans().stream().mapToLong(Plans::rows).sum();
    }

    /**
     * Iceberg's scan drops these before the tasks count them, where Delta's leaves that to a
     * filter.
     */
    private long deletedRows() {
      return plan.stream()
          .flatMap(Plans::leaves)
          .map(leaf -> leaf.metrics().get("numDeletes"))
          .filter(metric -> metric.isDefined())
          .mapToLong(metric -> Math.max(0, metric.get().value()))
          .sum();
    }
  }

  private static final Duration POLL = Duration.ofMillis(10);
  private static final int MOST_POLLS = 1_000;

  final WorkMeter work;

  private final SparkSession spark;
  private final AtomicLong bytesRead = new AtomicLong();
  private final AtomicLong recordsRead = new AtomicLong();
  private final AtomicLong jobs = new AtomicLong();
  private final Set<Long> runningTasks = ConcurrentHashMap.newKeySet();
  private volatile @Nullable SparkPlan lastPlan;
  private volatile boolean readsMissed;

  private QueryListener(SparkSession spark) {
    this.spark = spark;
    this.work = new WorkMeter(spark.sparkContext().isLocal());
  }

  static QueryListener on(SparkSession spark) {
    QueryListener listener = new QueryListener(spark);
    spark.sparkContext().addSparkListener(listener);
    // The first use of the catalog makes the warehouse, which is no case's request.
    spark.sharedState().externalCatalog();
    return listener;
  }

  Seen watch(Runnable query) {
    Meters.awaitEvents(spark.sparkContext());
    Stream.of(bytesRead, recordsRead, jobs).forEach(counter -> counter.set(0));
    lastPlan = null;
    readsMissed = false;
    Traffic before = StoreMeter.reading();
    work.count(true);
    List<Recorder.Opened> streams = Recorder.during(spark.sparkContext(), query);
    Meters.awaitEvents(spark.sparkContext());
    work.count(false);
    return new Seen(
        streams,
        readsMissed,
        streams.stream().filter(Recorder.Opened::inTask).count(),
        bytesRead.get(),
        recordsRead.get(),
        jobs.get(),
        StoreMeter.reading().minus(before),
        Optional.ofNullable(lastPlan));
  }

  /** Does work that does not count, in the midst of a watch. */
  void aside(Runnable other) {
    Meters.awaitEvents(spark.sparkContext());
    List<AtomicLong> counters = List.of(bytesRead, recordsRead, jobs);
    List<Long> before = counters.stream().map(AtomicLong::get).toList();
    work.count(false);
    Recorder.aside(spark.sparkContext(), other);
    Meters.awaitEvents(spark.sparkContext());
    work.count(true);
    IntStream.range(0, counters.size()).forEach(i -> counters.get(i).set(before.get(i)));
  }

  /**
   * Tasks can outlive a query that has failed or dropped them, and would count for the next job.
   */
  void endTasks() {
    if (spark.sparkContext().isStopped()) {
      return;
    }
    spark.sparkContext().cancelAllJobs();
    Meters.awaitEvents(spark.sparkContext());
    for (int poll = 0; poll < MOST_POLLS && !runningTasks.isEmpty(); poll++) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    runningTasks.clear();
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart task) {
    runningTasks.add(task.taskInfo().taskId());
  }

  @Override
  public void onJobStart(SparkListenerJobStart job) {
    jobs.incrementAndGet();
    readsMissed =
        readsMissed
            || (job.properties() != null
                && Recorder.misses(job.properties(), spark.sparkContext().isLocal()));
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.taskMetrics() != null) {
      work.noteTask(task.stageId(), task.taskMetrics());
      bytesRead.addAndGet(task.taskMetrics().inputMetrics().bytesRead());
      recordsRead.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
    }
    runningTasks.remove(task.taskInfo().taskId());
  }

  /** A QueryExecutionListener gets the same event, but only from its own session. */
  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end && end.executionName().isDefined()) {
      lastPlan = end.qe().executedPlan();
    }
  }
}
