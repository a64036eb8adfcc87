package catalystbench.harness.pipeline;

import catalystbench.harness.results.TimingRule;
import catalystbench.harness.timing.Schedule;
import catalystbench.harness.verdicts.Comparison;
import catalystbench.harness.verdicts.Findings;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * @deprecated Use {@link Pipeline}.
 */
@Deprecated
public final class Measurement {
  private final Pipeline pipeline;

  public Measurement(Workbench bench, Subject subject, List<Side> sides, Path folder)
      throws IOException {
    pipeline = new Pipeline(bench, bench.source(subject), sides, folder);
  }

  public Findings run(Optional<Schedule> schedule, Set<TimingRule> rules) throws IOException {
    return pipeline.run(schedule, rules);
  }

  public Findings compare(Optional<Schedule> schedule, Comparison comparison, Instant deadline)
      throws IOException {
    return pipeline.compare(schedule, comparison, deadline);
  }
}
