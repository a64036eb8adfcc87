package catalystbench.harness.pipeline;

import catalystbench.harness.results.Run;
import catalystbench.harness.results.RunWriter;
import catalystbench.harness.results.Sample;
import catalystbench.harness.timing.OtherPrograms;
import catalystbench.harness.timing.TimingWorker;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Stores samples as they come, and notes what may have disturbed them. */
final class Recording implements TimingWorker.Store {
  private final RunWriter run;
  private final boolean watchingOthers;
  private final OtherPrograms others = new OtherPrograms();
  private int busyTurns;

  Recording(RunWriter run, boolean watchingOthers) {
    this.run = run;
    this.watchingOthers = watchingOthers;
  }

  @Override
  public synchronized void add(List<Sample> samples) throws IOException {
    run.addSamples(samples);
    if (watchingOthers) {
      others.look();
    }
  }

  @Override
  public synchronized void otherWorkerWasBusy() {
    busyTurns++;
  }

  synchronized Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    others.percent().ifPresent(percent -> facts.put(Run.OTHER_LOAD, percent.toString()));
    if (busyTurns > 0) {
      facts.put(Run.BUSY_TURNS, Integer.toString(busyTurns));
    }
    return facts;
  }
}
