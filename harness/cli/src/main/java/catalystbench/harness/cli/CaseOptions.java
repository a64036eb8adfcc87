package catalystbench.harness.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;

/** What a command measures: which cases, on what data and on what storage. */
final class CaseOptions {
  @Mixin private DataOptions data;
  @Mixin private SqlOptions sql;
  @Mixin private StorageOptions storage;

  ChosenCases choose(List<String> words, boolean timed, Path folder, boolean cluster)
      throws IOException {
    return new ChosenCases(
        words, sql, data, storage.choice(sql.addresses(), timed), folder, cluster);
  }
}
