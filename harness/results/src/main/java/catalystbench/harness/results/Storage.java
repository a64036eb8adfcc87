package catalystbench.harness.results;

/**
 * What a run's times are for.
 *
 * @param label as environment.csv has it: "warm", "cold", "model:30ms,90MB/s", or "s3a:" and a hash
 *     that tells one store from another
 */
public record Storage(String label) {
  public static final String KEY = "storage";

  /** The fact that gives the price of a thousand requests, if the user gave one. */
  public static final String PRICE = "request_price";

  /**
   * S3A's setting for how it reads, and the value that all counts of requests are for unless a user
   * gives another.
   */
  public static final String STREAM = "fs.s3a.input.stream.type";

  public static final String USUAL_STREAM = "classic";

  public static final Storage WARM = new Storage("warm");
  public static final Storage COLD = new Storage("cold");
  public static final String MODEL = "model:";
  public static final String OBJECT_STORE = "s3a:";

  public boolean modelled() {
    return label.startsWith(MODEL);
  }

  /** Such as "modelled store". */
  public String title() {
    return modelled()
        ? "modelled store"
        : label.startsWith(OBJECT_STORE)
            ? "object store"
            : equals(COLD) ? "cold disk" : "page cache";
  }

  /** Such as "a modelled store (30 ms a request, 90 MB/s a connection)". */
  public String description() {
    return (modelled() || equals(COLD) ? "a " : equals(WARM) ? "the " : "an ")
        + title()
        + (modelled()
            ? label.replaceFirst(".*:(.*)ms,(.*)MB/s", " ($1 ms a request, $2 MB/s a connection)")
            : "");
  }
}
