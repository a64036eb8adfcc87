package catalystbench.harness.text;

import static java.util.stream.Collectors.joining;

import catalystbench.protocol.Reply;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Plans for people: a scan's one long line is spread out, and the line that matters is marked. */
public final class PlanLines {

  private static final Pattern SCAN_PART =
      Pattern.compile(
          ",? (?=(Batched|DataFilters|Format|Location|PartitionFilters|PushedFilters|ReadSchema): )");
  private static final int LONGEST_LINE = 150;
  private static final Map<String, String> TITLES =
      Map.of(
          "analyzed",
          "As written (analyzed)",
          "optimized",
          "After the optimizer (optimized)",
          Reply.Observation.PHYSICAL,
          "As it runs (physical)");

  private PlanLines() {}

  /** A scan keeps what it filters by and what it reads, each on a line of its own. */
  public static List<String> unfolded(String plan) {
    List<String> lines = new ArrayList<>();
    for (String line : plan.lines().toList()) {
      String[] parts = SCAN_PART.split(line, -1);
      String indent = parts[0].replaceFirst("^([ :+|-]*).*", "$1").replaceAll("[+-]", " ") + "   ";
      lines.add(parts[0]);
      Stream.of(parts)
          .skip(1)
          .filter(part -> part.matches("(PartitionFilters|PushedFilters|ReadSchema): .*"))
          .forEach(part -> lines.add(indent + part));
    }
    return lines;
  }

  /**
   * Its final form, unfolded and cut to a readable length, with an arrow before each line that has
   * the pattern.
   */
  public static String marked(String plan, String pattern) {
    Pattern wanted = Pattern.compile(pattern);
    return unfolded(StringUtils.substringBefore(plan, "+- == Initial Plan ==").stripTrailing())
        .stream()
        .map(
            line ->
                (wanted.matcher(line).find() ? "=> " : "   ")
                    + StringUtils.abbreviate(line, "…", LONGEST_LINE))
        .collect(joining("\n"));
  }

  /** Takes a query's plans by stage. */
  public static void print(Map<String, String> plans, PrintWriter out) {
    for (String stage : Reply.Observation.STAGES.stream().filter(TITLES::containsKey).toList()) {
      out.println();
      out.println(TITLES.get(stage) + ":");
      unfolded(plans.getOrDefault(stage, ""))
          .forEach(line -> out.println("  " + TextTable.printable(line)));
    }
    out.println();
    out.flush();
  }
}
