package catalystbench.harness.drawing;

import catalystbench.harness.support.BadInputException;
import java.util.stream.Stream;

/** The widths in which figures come. */
public enum Size {
  /** One column of a journal, with 7 pt text. */
  COLUMN("89mm", 89, 1_010),
  /** A page's width, with 8 pt text. */
  PAGE("183mm", 183, 1_820),
  /** 16:9, with text of 18 pt or more. It has no note, and leaves out what does not fit. */
  SLIDE("slide", 338.67, 1_328);
  private final String label;
  private final double millimetres;
  private final int units;

  Size(String label, double millimetres, int units) {
    this.label = label;
    this.millimetres = millimetres;
    this.units = units;
  }

  public static Size of(String label) {
    return Stream.of(values())
        .filter(
            size -> size.label.replace("mm", "").equalsIgnoreCase(label.replace("mm", "").strip()))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("--size " + label + " is not 89mm, 183mm or slide."));
  }

  double millimetres() {
    return millimetres;
  }

  int units() {
    return units;
  }
}
