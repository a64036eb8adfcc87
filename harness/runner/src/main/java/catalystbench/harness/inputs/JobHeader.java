package catalystbench.harness.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import catalystbench.harness.claims.Claims;
import catalystbench.harness.claims.OwnClaims;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.Text;
import catalystbench.protocol.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * What the comment lines at the top of a job's file say, which makes it a step of a lesson.
 *
 * @param control the id of a sibling, or empty
 * @param claims each condition, by its id
 * @param code the file without those lines
 */
public record JobHeader(String title, String control, Map<String, String> claims, String code) {
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)\\h*(?:--|#)\\h*(title|control|claim(?:\\h+[^\\s:]+)?)\\h*:\\h*(.*?)\\h*");

  public static JobHeader of(String id, Script script) {
    Map<String, String> given = new LinkedHashMap<>();
    List<String> code = new ArrayList<>();
    boolean atTop = script.app() == null;
    for (String line : script.query().lines().toList()) {
      atTop &= line.matches("\\h*((--|#).*)?");
      Matcher part = LINE.matcher(line);
      if (!atTop || !part.matches()) {
        code.add(line);
      } else if (given.put(key(part.group(1)), part.group(2)) != null) {
        throw new BadInputException(
            "%s gives its %s twice. Leave one out.".formatted(script.file(), part.group(1)));
      }
    }
    String title = requireNonNullElse(given.remove("title"), "");
    String control =
        requireNonNullElse(given.remove("control"), "").replaceFirst("(?i)\\.([sh]ql|py)$", "");
    Map<String, String> claims = new LinkedHashMap<>();
    given.forEach((key, condition) -> claims.put(StringUtils.substringAfter(key, " "), condition));
    if (claims.keySet().stream().anyMatch(claim -> !claim.matches("[A-Za-z][\\w.-]*"))) {
      throw new BadInputException(
          script.file()
              + " has a claim without an id of letters, digits and . _ -. Write it as in \"claim less: sql/a.bytes < sql/b.bytes\".");
    }
    return new JobHeader(
        title,
        control.isEmpty() ? "" : FilenameUtils.getPath(id) + control,
        claims,
        String.join("\n", code).strip());
  }

  /** A claim's id keeps its capitals, as a template spells it. */
  private static String key(String words) {
    return words.matches("(?i)claim.*")
        ? words.replaceFirst("(?i)claim\\h*", "claim ")
        : words.toLowerCase(Locale.ROOT);
  }

  public boolean isEmpty() {
    return title.isEmpty() && control.isEmpty() && claims.isEmpty();
  }

  /** Every job's, by its id. Refuses a control or a claim that could not be used. */
  public static Map<String, JobHeader> all(Map<String, Script> scripts) {
    Map<String, JobHeader> headers = new LinkedHashMap<>();
    scripts.forEach((id, script) -> headers.put(id, of(id, script)));
    Set<String> claimed = new HashSet<>();
    headers.forEach(
        (id, header) -> {
          String file = requireNonNull(scripts.get(id)).file();
          Set<String> chain = new HashSet<>(Set.of(id));
          for (String control = header.control;
              !control.isEmpty();
              control = requireNonNull(headers.get(control)).control) {
            if (!headers.containsKey(control)) {
              throw new BadInputException(
                  "%s needs the control %s, which is no job. Give the folder that holds both.%s"
                      .formatted(file, control, Text.suggestion(control, scripts.keySet())));
            } else if (!chain.add(control)) {
              throw new BadInputException(
                  "The controls that start at %s lead back to %s. Leave one out."
                      .formatted(file, control));
            }
          }
          header.claims.forEach(
              (claim, condition) -> {
                try {
                  if (!claimed.add(claim)
                      || Claims.ALL.stream().anyMatch(known -> known.id().equals(claim))) {
                    throw new BadInputException("another claim has that id.");
                  }
                  OwnClaims.check(condition, scripts.keySet());
                } catch (BadInputException e) {
                  throw new BadInputException(
                      "%s, claim %s: %s".formatted(file, claim, e.getMessage()), e);
                }
              });
        });
    return headers;
  }
}
