package catalystbench.harness.pipeline;

import catalystbench.core.protocol.Reply;
import catalystbench.core.protocol.Request;
import catalystbench.core.protocol.Workload;
import catalystbench.harness.inspection.Optimizer;
import catalystbench.harness.support.Log;
import catalystbench.harness.workers.Side;
import catalystbench.harness.workers.Worker;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One side's optimizer. Its worker starts with the first question. */
public final class SparkOptimizer implements Optimizer, AutoCloseable {
  private final Rig rig;
  private final Side side;
  private @Nullable Worker worker;

  public SparkOptimizer(Rig rig, Side side) {
    this.rig = rig;
    this.side = side;
  }

  @Override
  public boolean modelled() {
    return Optimizer.modelled(side.version());
  }

  @Override
  public Optional<Reply> plan(Request.Plan request) throws IOException {
    if (worker == null) {
      worker = rig.launcher().start(side, Log.AUDIT.of(side.name()), Workload.none(), true);
    }
    Reply reply = worker.send(request);
    return Optional.of(worker.alive() ? reply : worker.expect(reply, Reply.class));
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.close();
    }
  }
}
