package catalystbench.harness.cli;

import catalystbench.harness.pipeline.StorageChoice;
import catalystbench.harness.support.BadInputException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where files lie while they are read. */
final class StorageOptions {
  @Option(
      names = "--storage",
      paramLabel = "X",
      description =
          "What times are for: warm (the page cache, and the default), cold, s3a://BUCKET/FOLDER, model:object, or a model such as model:30ms,90MB/s.")
  private @Nullable String storage;

  @Mixin private PriceOption price;

  /** Takes the addresses among the user's tables, and whether anything is timed. */
  StorageChoice choice(List<String> addresses, boolean timed) {
    StorageChoice choice = StorageChoice.of(Optional.ofNullable(storage), addresses, price.price());
    if (!timed && (choice.cold() || choice.model().isPresent())) {
      throw new BadInputException(
          "--storage " + storage + " changes only times, so it cannot go with --no-timing.");
    }
    return choice;
  }
}
