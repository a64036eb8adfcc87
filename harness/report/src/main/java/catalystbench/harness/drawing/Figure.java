package catalystbench.harness.drawing;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.results.Csv;
import catalystbench.harness.verdicts.Estimate;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What a figure shows, whatever its size and format.
 *
 * @param title the finding
 * @param note how to read it, and what its intervals are
 * @param source the data, Spark and machine
 */
public record Figure(String name, String title, List<Panel> panels, String note, String source) {
  private static final Csv DATA = new Csv("figure.csv", "panel,series,item,x,value,low,high,unit");
  private static final int MOST_PANELS_IN_WORDS = 4;

  public Figure named(String other) {
    return new Figure(other, title, panels, note, source);
  }

  public String caption() {
    return title + ". " + note + " " + source;
  }

  public String altText() {
    return title
        + ". "
        + panels.stream()
            .limit(MOST_PANELS_IN_WORDS)
            .map(
                panel ->
                    (panel.title().isEmpty() ? "" : panel.title() + ": ") + panel.summary() + ".")
            .collect(joining(" "));
  }

  /** Every value that is drawn. */
  public String csv() throws IOException {
    StringBuilder text = new StringBuilder();
    DATA.print(
        text,
        panels.stream()
            .flatMap(
                panel ->
                    panel.data().stream()
                        .map(
                            datum ->
                                List.of(
                                    panel.title(),
                                    datum.series(),
                                    datum.item(),
                                    datum.x(),
                                    Optional.of(datum.value()).filter(any -> datum.finite()),
                                    datum.interval().map(Estimate.Interval::low),
                                    datum.interval().map(Estimate.Interval::high),
                                    panel.unit().label()))));
    return text.toString();
  }
}
