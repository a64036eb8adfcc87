package catalystbench.harness.cli;

import catalystbench.harness.drawing.Size;
import picocli.CommandLine.Option;

/** The option that sizes figures. */
final class FigureOptions {
  @Option(
      names = "--size",
      paramLabel = "SIZE",
      description = "The figures' width: 89mm, 183mm (the default) or slide.")
  private String size = "183mm";

  Size size() {
    return Size.of(size);
  }
}
