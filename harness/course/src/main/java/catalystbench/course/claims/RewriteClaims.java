package catalystbench.course.claims;

import static java.util.stream.Collectors.joining;

import catalystbench.harness.claims.CaseEvidence;
import catalystbench.harness.claims.Claim;
import catalystbench.harness.claims.Claim.Kind;
import catalystbench.harness.claims.Outcome;
import catalystbench.harness.footers.Chunk;
import catalystbench.harness.support.Text;
import catalystbench.protocol.PlanShape;
import catalystbench.protocol.Reply;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What the course says about the optimizer's rewrites, UDFs and RDDs. */
final class RewriteClaims {
  private static final String ANALYZED = "analyzed";
  private static final String OPTIMIZED = "optimized";
  private static final String FILTER = "Filter";

  private static final String PYTHON_DATAFRAME = "rewrites/python-dataframe";

  static final List<Claim> ALL =
      List.of(
          Claim.of(
              "rewrites.fold",
              Kind.RULE,
              "The optimizer removes 1 = 1 and the cast, and adds a not-null test",
              "rewrites/fold",
              RewriteClaims::fold),
          Claim.of(
              "rewrites.fold-product",
              Kind.RULE,
              "amount * 1.18 * 1.05 becomes amount * 1.239",
              "rewrites/fold-product",
              RewriteClaims::product),
          Claim.of(
              "rewrites.combine",
              Kind.RULE,
              "The orders query's three filters become one",
              "rewrites/combine",
              RewriteClaims::combine),
          Claim.of(
              "rewrites.filter-first",
              Kind.RULE,
              "The hour is truncated for the kept rows only",
              "rewrites/filter-first",
              RewriteClaims::filterFirst),
          Claim.of(
                  "rewrites.cheap-first",
                  Kind.ANALOGUE,
                  "A cheap filter is moved ahead of a UDF",
                  "rewrites/cheap-first",
                  RewriteClaims::cheapFirst)
              .orOnPython(PythonClaims::cheapFirst),
          Claim.of(
                  "rewrites.codegen",
                  Kind.RATIO,
                  "Whole-stage code generation makes a query 2× to 5× as fast",
                  "rewrites/codegen",
                  seen -> Outcome.speedupWithin(seen, 2, 5))
              .timing()
              .byRule("a speedup between 2× and 5×"),
          Claim.of(
                  "rewrites.udf-pushdown",
                  Kind.ANALOGUE,
                  "A filter inside a UDF is not pushed",
                  "rewrites/built-in-filter",
                  seen ->
                      Outcome.of(
                          !seen.control().pushesComparison()
                              && seen.control().bytes() > seen.bytes(),
                          seen.control().pushed()
                              + " pushed; without the UDF "
                              + seen.bytesAgainstControl(),
                          "With a JVM UDF, %s is pushed and %s are read, against %s without it."
                              .formatted(
                                  seen.control().pushed(),
                                  Text.count(seen.control().bytes(), "byte"),
                                  Text.count(seen.bytes()))))
              .orOnPython(PythonClaims::pushdown),
          Claim.of(
                  "rewrites.udf-pruning",
                  Kind.ANALOGUE,
                  "A column that a UDF takes is read, even if the UDF never uses it",
                  "rewrites/udf-unused",
                  RewriteClaims::unusedColumns)
              .orOnPython(
                  (id, statement) ->
                      Claim.of(
                          id,
                          Kind.RULE,
                          statement,
                          "rewrites/python-udf-unused",
                          RewriteClaims::unusedColumns)),
          Claim.of(
                  "rewrites.udf-time",
                  Kind.ANALOGUE,
                  "A built-in function is faster than a UDF",
                  "rewrites/built-in",
                  Outcome::faster)
              .timing()
              .byRule(Outcome.FASTER)
              .orOnPython(PythonClaims::time),
          Claim.of(
                  "rewrites.rdd",
                  Kind.RULE,
                  "An RDD gets neither pruning nor pushdown",
                  "rewrites/dataframe",
                  RewriteClaims::rdd)
              .orOnPython(
                  (id, statement) ->
                      Claim.of(id, Kind.RULE, statement, PYTHON_DATAFRAME, RewriteClaims::rdd)),
          Claim.of(
                  "rewrites.rdd-time",
                  Kind.RATIO,
                  "A DataFrame is faster than an RDD",
                  "rewrites/dataframe",
                  Outcome::faster)
              .timing()
              .byRule(Outcome.FASTER)
              .orOnPython(
                  (id, statement) ->
                      Claim.of(id, Kind.RATIO, statement, PYTHON_DATAFRAME, Outcome::faster)
                          .timing()
                          .byRule(Outcome.FASTER)),
          Claim.of(
              "rewrites.broadcast",
              Kind.RULE,
              "A join with a small table is planned as a broadcast",
              "rewrites/broadcast",
              seen ->
                  Outcome.of(
                      join(seen).startsWith("Broadcast"),
                      join(seen) + ", and " + join(seen.control()) + " when forbidden",
                      "The plan has " + join(seen) + ".")),
          Claim.of(
              "rewrites.adaptive",
              Kind.RULE,
              "Adaptive execution changes the plan as it runs",
              "rewrites/adaptive",
              RewriteClaims::adaptive));

  private RewriteClaims() {}

  private static Outcome fold(CaseEvidence seen) {
    List<String> before = calls(seen.nodes(ANALYZED, FILTER));
    List<String> after = calls(seen.nodes(OPTIMIZED, FILTER));
    String filters = text(seen.nodes(OPTIMIZED, FILTER));
    return Outcome.of(
        Stream.of("=", "cast").allMatch(call -> before.contains(call) && !after.contains(call))
            && after.contains("isnotnull"),
        filters,
        "The optimized plan has " + filters + ".");
  }

  private static List<String> calls(List<PlanShape.Node> nodes) {
    return nodes.stream().flatMap(node -> node.calls().stream()).toList();
  }

  private static String text(List<PlanShape.Node> nodes) {
    return nodes.stream().map(PlanShape.Node::text).collect(joining(", "));
  }

  private static Outcome product(CaseEvidence seen) {
    List<PlanShape.Node> projects = seen.nodes(OPTIMIZED, "Project");
    int factors = Collections.frequency(calls(projects), "*");
    return Outcome.of(
        factors == 1 && projects.stream().anyMatch(node -> node.numbers().contains("1.239")),
        text(projects),
        "It stays %s, since regrouping doubles could change the result."
            .formatted(Text.count(factors, "multiplication")));
  }

  private static Outcome combine(CaseEvidence seen) {
    int before = seen.nodes(ANALYZED, FILTER).size();
    int after = seen.nodes(OPTIMIZED, FILTER).size();
    return Outcome.of(
        before == 3 && after == 1,
        Text.count(before, "filter") + " to " + after,
        "The optimized plan has " + Text.count(after, "filter") + ".");
  }

  private static Outcome filterFirst(CaseEvidence seen) {
    boolean below =
        seen.nodes(OPTIMIZED).stream()
            .dropWhile(node -> !node.calls().contains("date_trunc"))
            .anyMatch(node -> node.operator().equals(FILTER));
    String calls =
        Text.count(seen.count("calls")) + " of " + Text.count(seen.control().count("calls"), "row");
    return Outcome.of(
        below && seen.count("calls") == seen.audit().result().rows(),
        "on " + calls,
        "The filter lies %s the projection, and the hour is truncated on %s."
            .formatted(below ? "below" : "above", calls));
  }

  private static Outcome cheapFirst(CaseEvidence seen) {
    String calls =
        "%s if written first, %s if last"
            .formatted(
                Text.count(seen.control().count("calls"), "call"), Text.count(seen.count("calls")));
    return Outcome.of(
        seen.control().count("calls") <= seen.count("calls"),
        calls,
        "Filters keep their written order: a JVM UDF gets " + calls + ".");
  }

  private static Outcome unusedColumns(CaseEvidence seen) {
    String measured =
        "%s read for a UDF that takes 3 and uses 1, and %s for the built-in function"
            .formatted(
                Text.count(seen.columns().size(), "column"), seen.control().columns().size());
    return Outcome.of(
        seen.columns().size() == 3 && seen.bytes() > seen.control().bytes(),
        measured,
        "There are " + measured + ".");
  }

  private static Outcome rdd(CaseEvidence dataFrame) {
    CaseEvidence rdd = dataFrame.control();
    long all = rdd.chunks().stream().mapToLong(Chunk::bytes).sum();
    String measured =
        "the RDD reads "
            + Text.percent(rdd.bytes(), all)
            + " of the bytes, and the DataFrame "
            + Text.percent(dataFrame.bytes(), all);
    return Outcome.of(
        rdd.bytes() == all && dataFrame.bytes() < all, measured, "Here " + measured + ".");
  }

  private static String join(CaseEvidence seen) {
    return seen.nodes(Reply.Observation.PHYSICAL).stream()
        .map(PlanShape.Node::operator)
        .filter(operator -> operator.endsWith("Join"))
        .findFirst()
        .orElse("no join");
  }

  private static Outcome adaptive(CaseEvidence seen) {
    List<PlanShape.Node> added = seen.nodes("executed", "AQEShuffleRead");
    return Outcome.of(
        !added.isEmpty() && seen.nodes(Reply.Observation.PHYSICAL, "AQEShuffleRead").isEmpty(),
        added.isEmpty() ? "no change" : "it adds " + added.get(0).text(),
        "The plan that ran reads its shuffle as was planned beforehand.");
  }
}
