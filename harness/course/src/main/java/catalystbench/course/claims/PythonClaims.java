package catalystbench.course.claims;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claim.Kind;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.support.Text;
import catalystbench.protocol.Reply;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The course's claims about UDFs, on the Python UDFs that it means. */
final class PythonClaims {
  private static final List<String> UDFS =
      List.of("rewrites/python-udf", "rewrites/arrow-udf", "rewrites/pandas-udf");
  private static final List<String> NAMES =
      List.of("a pickled UDF", "an Arrow UDF", "a pandas UDF");

  private PythonClaims() {}

  static Claim cheapFirst(String id, String statement) {
    return Claim.of(
        id,
        Kind.RULE,
        statement,
        "rewrites/python-udf-first",
        seen -> {
          boolean ahead =
              seen.nodes(Reply.Observation.PHYSICAL).stream()
                  .dropWhile(node -> !node.operator().endsWith("EvalPython"))
                  .anyMatch(node -> node.operator().equals("Filter") && node.calls().contains("="));
          return Outcome.of(
              ahead,
              "the zone filter runs %s the Python UDF that was written first"
                  .formatted(ahead ? "before" : "after"),
              "Filters keep their written order, so write the cheap one first.");
        });
  }

  static Claim pushdown(String id, String statement) {
    return Claim.of(
        id,
        Kind.RULE,
        statement,
        "rewrites/python-udf-filter",
        seen ->
            Outcome.of(
                !seen.pushesComparison() && seen.bytes() > seen.control().bytes(),
                seen.pushed()
                    + " pushed; with a built-in filter in the UDF's place, "
                    + CaseEvidence.fall(seen.bytes(), seen.control().bytes(), "bytes"),
                "With a Python UDF, %s is pushed and %s are read, against %s without it."
                    .formatted(
                        seen.pushed(),
                        Text.count(seen.bytes(), "byte"),
                        Text.count(seen.control().bytes()))));
  }

  static Claim time(String id, String statement) {
    return Claim.of(id, Kind.RATIO, statement, UDFS.get(0), PythonClaims::eachSlower)
        .needing(UDFS.get(1), UDFS.get(2))
        .timing()
        .byRule("each of three Python UDFs slower by any amount");
  }

  private static Outcome eachSlower(CaseEvidence seen) {
    Set<Optional<Boolean>> slower = new HashSet<>();
    StringJoiner times = new StringJoiner(", ", "", " the built-in's time").setEmptyValue("");
    for (String udf : UDFS) {
      slower.add(Outcome.speedupWithin(seen.other(udf), 0, 1).holds());
      String name = NAMES.get(UDFS.indexOf(udf));
      seen.other(udf)
          .speedup()
          .ifPresent(speedup -> times.add(name + " takes " + speedup.inverse().text()));
    }
    Optional<Boolean> holds = slower.size() == 1 ? slower.iterator().next() : Optional.empty();
    return new Outcome(
        slower.contains(Optional.of(false)) ? Optional.of(false) : holds,
        times.toString(),
        "Not every Python UDF is slower: " + times + ".",
        "");
  }
}
