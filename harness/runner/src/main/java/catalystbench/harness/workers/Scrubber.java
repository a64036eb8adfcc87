package catalystbench.harness.workers;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes secrets, and what identifies this machine or its user, out of text that a run stores. */
public final class Scrubber {
  /** Spark's own default for spark.redaction.regex, other keys, and credentials in an address. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)secret|passw|passphrase|token|credential|(access|api|private)[._-]?key|[._-]key\\b|\\bsas\\b|://[^/@\\s]+:[^/@\\s]+@");

  /** A slash after one of these is markup, arithmetic or a pattern, or lies within a path. */
  private static final String PATH_START = "(?<![\\w.<>)\\]/*?+^$\\\\-])";

  private static final Pattern FOLDERS =
      Pattern.compile(PATH_START + "/+(?:[^/\\s:,;'\"`()\\[\\]<>\\\\^|]+/)+");

  /** The host in an address, and that in Spark's "Lost task 0.0 (host executor 1)". */
  private static final Pattern HOSTS =
      Pattern.compile("(?<=\\w://)[^/\\s,]+|(?<=\\()\\S+(?= executor \\d)");

  private static final String HIDDEN = "<hidden>";

  /** A shorter part of a secret would also match ordinary words. */
  private static final int SHORTEST_PART = 6;

  private final List<Pattern> secrets;
  private final List<Pattern> folders;

  /** Takes the folders that are known to appear, since those may hold spaces. */
  public Scrubber(List<Map<String, String>> settings, List<Path> knownFolders) {
    secrets =
        settings.stream()
            .flatMap(own -> own.entrySet().stream())
            .filter(setting -> secret(setting.getKey(), setting.getValue()))
            .map(Map.Entry::getValue)

            // A switch or a small quantity would match wherever the same number stands.
            .filter(value -> !value.strip().matches("(?i)|true|false|[\\d.]{1,5}[a-z]{0,3}"))
            // A log can quote one line of a key, or one flag of several.
            .flatMap(
                value ->
                    Stream.concat(
                        Stream.of(value),
                        Stream.of(value.split("[\\s=]+", -1))
                            .filter(part -> part.length() >= SHORTEST_PART)))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(
                secret ->
                    Pattern.compile(
                        secret.length() < SHORTEST_PART
                            ? "(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)"
                            : Pattern.quote(secret)))
            .toList();
    folders =
        knownFolders.stream()
            .filter(folder -> folder.getNameCount() > 0)
            .flatMap(
                folder ->
                    Stream.of(
                        folder.toString(), folder.toUri().getRawPath().replaceFirst("/$", "")))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(
                folder ->
                    Pattern.compile(
                        "(?:(?<=//)|" + PATH_START + ")" + Pattern.quote(folder) + "(?![\\w>-])"))
            .toList();
  }

  private static boolean secret(String key, String value) {
    return SECRET.matcher(key).find() || SECRET.matcher(value).find();
  }

  public String withoutSecrets(String text) {
    String clean = text;
    for (Pattern secret : secrets) {
      clean = secret.matcher(clean).replaceAll(HIDDEN);
    }
    return clean;
  }

  public String scrub(String text) {
    String clean = withoutSecrets(text);
    for (Pattern folder : folders) {
      clean = folder.matcher(clean).replaceAll("<folder>");
    }
    return HOSTS.matcher(FOLDERS.matcher(clean).replaceAll("<folder>/")).replaceAll("<host>");
  }

  /** One of a side's settings, as a run stores it. */
  public String setting(String key, Map<String, String> settings) {
    String value = requireNonNull(settings.get(key));
    if (key.endsWith(".endpoint")
        || (Cluster.named(settings) && key.matches("spark\\.driver\\.(host|bindAddress)"))) {
      return "<host>";
    }
    return secret(key, value) && !value.strip().matches("(?i)|true|false") ? HIDDEN : scrub(value);
  }

  /** Whether an option's value can be stored as it is. */
  public boolean keeps(String value) {
    return !SECRET.matcher(value).find()
        && !value.contains(".endpoint=")
        && scrub(value).equals(value);
  }
}
