package catalystbench.harness.templates;

import catalystbench.harness.support.Text;
import java.util.Optional;

/** A number that a template can calculate with, and how it is written. */
record Quantity(double value, Measure measure) {
  enum Measure {
    COUNT,
    BYTES,
    MILLISECONDS,
    RATIO,
    SHARE
  }

  static Quantity ratio(double value) {
    return new Quantity(value, Measure.RATIO);
  }

  static Quantity count(long value) {
    return new Quantity((double) value, Measure.COUNT);
  }

  static Quantity bytes(long value) {
    return new Quantity((double) value, Measure.BYTES);
  }

  static Quantity nanos(double value) {
    return new Quantity(value / 1e6, Measure.MILLISECONDS);
  }

  /** None of nothing. */
  static Optional<Quantity> share(long part, long whole) {
    return whole == 0
        ? Optional.empty()
        : Optional.of(new Quantity((double) part / whole, Measure.SHARE));
  }

  String text() {
    return switch (measure) {
      case COUNT -> Text.decimal(value, value == Math.rint(value) ? 0 : 2);
      case BYTES -> Text.count(Math.round(value), "byte");
      case MILLISECONDS -> Text.millis(value * 1e6);
      case RATIO -> Text.ratio(value);
      case SHARE -> Text.percent(Math.round(value * 1e15), 1_000_000_000_000_000L);
    };
  }
}
