package catalystbench.harness.pipeline;

import catalystbench.harness.inspection.Advice;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.timing.Schedule;
import catalystbench.harness.workers.Side;
import java.io.IOException;
import java.util.Optional;

/**
 * @deprecated Use {@link LayoutTrials}.
 */
@Deprecated
public final class Adviser {
  private final Workbench bench;
  private final LayoutTrials trials;

  public Adviser(Workbench bench, Inspection source) {
    this.bench = bench;
    this.trials = new LayoutTrials(bench, source);
  }

  public Advice advise(Side side, Optional<Schedule> schedule) throws IOException {
    return trials.advise(side, schedule, bench.primer());
  }
}
