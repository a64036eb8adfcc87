package catalystbench.harness.predictions;

import java.util.Map;

/** The ways to leave data unread, in the order in which they are tried. */
public enum Mechanism {
  PARTITION("partition", ""),
  /** Those that a Delta or Iceberg table keeps of each file. */
  FILE_STATISTICS("file-statistics", ""),
  STATISTICS("statistics", "parquet.filter.stats.enabled"),
  DICTIONARY("dictionary", "parquet.filter.dictionary.enabled"),
  BLOOM("bloom", "parquet.filter.bloom.enabled"),
  PAGE_INDEX("page-index", "parquet.filter.columnindex.enabled");

  private final String label;
  private final String setting;

  Mechanism(String label, String setting) {
    this.label = label;
    this.setting = setting;
  }

  public String label() {
    return label;
  }

  boolean enabledBy(Map<String, String> settings) {
    return Boolean.parseBoolean(settings.getOrDefault(setting, "true"));
  }
}
