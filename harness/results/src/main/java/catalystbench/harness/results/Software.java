package catalystbench.harness.results;

import java.util.Locale;

/**
 * One thing that a side was made of.
 *
 * @param value a jar's SHA-256, or a setting's default
 */
public record Software(String spark, Kind kind, String name, String value) {
  public enum Kind {
    JAR,
    DEFAULT;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
