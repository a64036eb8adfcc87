package catalystbench.harness.pipeline;

import catalystbench.core.protocol.Reply;
import catalystbench.core.protocol.Request;
import catalystbench.core.protocol.Workload;
import catalystbench.harness.inspection.Inspection;
import catalystbench.harness.inspection.Verification;
import catalystbench.harness.layouts.Store;
import catalystbench.harness.workers.Side;
import catalystbench.harness.workers.Worker;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * @deprecated Use {@link OwnQueries}.
 */
@Deprecated
public record Queries(Map<String, Inspection> byName, Workload workload) {
  public static Queries of(Map<String, Inspection> byName, UnaryOperator<Inspection> source) {
    OwnQueries queries = new OwnQueries(byName, source, Optional.empty(), new Store.InPlace());
    return new Queries(byName, queries.workload(queries.layouts()));
  }

  public Reply.Audit audit(Worker worker, String name) {
    Reply reply = worker.send(new Request.Audit(name));
    if (reply instanceof Reply.Failed failed && worker.alive()) {
      throw OwnQueries.refused(failed);
    }
    return worker.expect(reply, Reply.Audit.class);
  }

  public static Verification verify(Workbench bench, Side side, Inspection inspection)
      throws IOException {
    return OwnQueries.verify(bench, side, inspection);
  }
}
