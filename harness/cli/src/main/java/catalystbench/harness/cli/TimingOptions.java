package catalystbench.harness.cli;

import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import catalystbench.harness.timing.Schedule;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose how cases are timed. */
final class TimingOptions {
  private static final int MAX_WORKERS = 100;
  private static final int MAX_WARM_UP_SECONDS = 3_600;

  @Option(
      names = "--quick",
      description =
          "A short warm-up, and one worker unless --workers says otherwise. One gives no interval. To calibrate, four pairs.")
  private boolean quick;

  @Option(names = "--no-timing", description = "Audits only: exact and fast, made for CI.")
  private boolean none;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description =
          "How many fresh JVMs time the cases. More give a narrower interval. Default: 4, or 3 for advise.")
  private @Nullable Integer workers;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description =
          "Warm each worker up on its cases for this long. Default: until its times are steady.")
  private @Nullable Integer warmUpSeconds;

  boolean quick() {
    return quick;
  }

  Optional<Schedule> schedule(Schedule usual) {
    return schedule(usual, Schedule.QUICK);
  }

  Optional<Schedule> schedule(Schedule usual, Schedule ifQuick) {
    if (none && (quick || workers != null || warmUpSeconds != null)) {
      throw new BadInputException(
          "--no-timing times nothing, so it cannot go with --quick, --workers or --warm-up.");
    }
    Schedule schedule = quick ? ifQuick : usual;
    if (workers != null) {
      schedule = schedule.withWorkers(inRange("--workers", workers, 1, MAX_WORKERS));
    }
    if (warmUpSeconds != null) {
      schedule =
          schedule.withWarmUp(
              Duration.ofSeconds(inRange("--warm-up", warmUpSeconds, 0, MAX_WARM_UP_SECONDS)));
    }
    return none ? Optional.empty() : Optional.of(schedule);
  }

  private static int inRange(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new BadInputException(
          option + " must be from " + least + " to " + Text.count(most) + ".");
    }
    return value;
  }
}
