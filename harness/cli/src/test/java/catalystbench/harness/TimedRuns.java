package catalystbench.harness;

import catalystbench.harness.pipeline.DerivedFiles;
import catalystbench.harness.results.RunReader;
import catalystbench.harness.verdicts.Findings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The real audit of every case, with seeded times put in, so that every figure can be drawn. */
public final class TimedRuns {
  public static final StoredRun FIRST = timed("timed-first", 1);
  public static final StoredRun SECOND = timed("timed-second", 2);

  private TimedRuns() {}

  private static StoredRun timed(String name, long seed) {
    Path folder = Fixtures.scratch(name);
    try {

      Fixtures.edited(
          Fixtures.EVERY_CASE.folder(),
          folder,
          "environment.csv",
          text -> text.replace("timing,none", "timing,full"));
      int columns = Files.readAllLines(folder.resolve("samples.csv")).get(0).split(",", -1).length;
      Random random = new Random(seed);
      List<String> lines = new ArrayList<>();
      for (List<String> scan :
          Fixtures.EVERY_CASE.select("scans.csv", "spark, \"case\", data_bytes", "true")) {
        for (int sample = 0; sample < 24; sample++) {
          boolean warming = sample % 6 < 3;
          double nanos =
              (2e7 + 500 * Double.parseDouble(scan.get(2)))
                  * (warming ? 3 : 1)
                  * (1 + 0.05 * random.nextDouble());
          lines.add(
              scan.get(0)
                  + ","
                  + scan.get(1)
                  + ","
                  + (1 + sample / 6)
                  + (warming ? ",warmup," : ",measure,")
                  + (1 + sample % 3)
                  + ","
                  + (long) nanos
                  + ",1,,"
                  + ",".repeat(columns - 9));
        }
      }
      Files.write(folder.resolve("samples.csv"), lines, StandardOpenOption.APPEND);
      DerivedFiles.write(folder, Findings.of(RunReader.read(folder)));
      return new StoredRun(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
