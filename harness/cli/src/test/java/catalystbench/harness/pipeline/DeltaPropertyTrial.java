package catalystbench.harness.pipeline;

import catalystbench.harness.footers.TableFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On random Delta tables with column mapping and deletion vectors, Spark reads what is predicted.
 */
class DeltaPropertyTrial {
  @Test
  void exactPredictionsEqualTheAuditAndBoundsHold(@TempDir Path temp) throws IOException {
    String vectors = ", 'delta.enableDeletionVectors' = true";
    new LakeDraws(new Lake(TableFormat.DELTA, temp))
        .verify(
            List.of(
                "'delta.columnMapping.mode' = 'name', 'delta.checkpointInterval' = 3" + vectors,
                "'delta.columnMapping.mode' = 'id', 'delta.enableRowTracking' = true" + vectors,
                "'delta.columnMapping.mode' = 'name', 'delta.dataSkippingNumIndexedCols' = 8"),
            IOConsumer.noop());
  }
}
