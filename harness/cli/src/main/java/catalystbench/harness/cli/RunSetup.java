package catalystbench.harness.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import catalystbench.course.cases.CourseCatalog;
import catalystbench.course.cases.CustomScan;
import catalystbench.course.cases.DataChoice;
import catalystbench.harness.inputs.FirstPass;
import catalystbench.harness.inputs.JobHeader;
import catalystbench.harness.inputs.SqlFiles;
import catalystbench.harness.inputs.SqlTable;
import catalystbench.harness.pipeline.CaseSource;
import catalystbench.harness.pipeline.Jobs;
import catalystbench.harness.pipeline.Selection;
import catalystbench.harness.pipeline.StorageChoice;
import catalystbench.harness.pipeline.Workspace;
import catalystbench.harness.queries.ScriptSuite;
import catalystbench.harness.queries.StandardSet;
import catalystbench.harness.queries.Upstream;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.workers.Launcher;
import catalystbench.harness.workers.Side;
import catalystbench.protocol.CaseSpec;
import catalystbench.protocol.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/**
 * What a command that measures jobs sets up: the jobs that its words and options choose, and a
 * workspace for them. Bad files are refused here, before anything runs.
 */
final class RunSetup implements AutoCloseable {
  private static final List<String> OWN = List.of(SqlFiles.NAME, SqlFiles.PYTHON, SqlFiles.APP);

  private final SqlOptions sql;
  private final List<String> words;
  private final Optional<DataChoice> data;
  private final Workspace workspace;
  private final List<SqlTable> tables;

  private final List<StandardSet> sets;

  /** Takes the run's folder, and what opens a workspace, given the user's files. */
  RunSetup(
      List<String> words,
      SqlOptions sql,
      DataOptions data,
      StorageChoice storage,
      Path folder,
      IOFunction<List<Path>, Workspace> open)
      throws IOException {

    this.sql = sql;
    this.sets =
        StandardSet.all(sql.scale()).stream()
            .filter(each -> !within(each.set().name(), words).isEmpty())
            .toList();
    sql.check(!sets.isEmpty());
    for (String kind : OWN) {
      if (!sql.kinds().contains(kind) && !within(kind, words).isEmpty()) {
        throw new BadInputException(
            "The case %s comes from a file. Give that with %s"
                .formatted(
                    within(kind, words).get(0),
                    kind.equals(SqlFiles.PYTHON) ? "--script." : "--" + kind + "."));
      }
    }
    this.words =
        OWN.stream().allMatch(kind -> within(kind, words).isEmpty())
            ? Stream.concat(words.stream(), sql.kinds().stream()).toList()
            : words;
    boolean onTrips = !scripted() || !builtIn(this.words).isEmpty();
    this.data = onTrips ? Optional.of(data.choice()) : Optional.empty();
    this.tables = sql.localTables();
    Map<String, Script> own = sql.scripts(tables);
    if (onTrips && sql.kinds().contains(SqlFiles.APP)) {
      throw new BadInputException(SqlOptions.APP_ALONE);
    }
    if (!onTrips && data.given()) {
      throw new BadInputException(
          "--data, --rows and --course are for the built-in cases, and none is named. For your own queries, give --table.");
    }
    if (!storage.addresses().isEmpty()
        && storage.bucket().isEmpty()
        && (!tables.isEmpty() || !sets.isEmpty() || !builtIn(this.words).isEmpty())) {
      throw new BadInputException(
          "Some files lie on an object store and others on this machine. Give --storage s3a://BUCKET/FOLDER to upload those, so that all times are for one storage.");
    }
    for (SqlTable table : tables) {
      if (folder.toAbsolutePath().normalize().startsWith(table.path())) {
        throw new BadInputException(
            "The run's folder %s lies inside the table %s, which is only read. Give another to --out."
                .formatted(folder, table.name()));
      }
    }
    OWN.forEach(kind -> selected(own, kind, this.words));
    for (StandardSet each : sets) {
      selected(each.scripts(List.of()), each.set().name(), words);
    }
    List<Path> inputs = new ArrayList<>(this.data.map(DataChoice::paths).orElse(List.of()));
    tables.forEach(table -> inputs.add(table.path()));
    this.workspace = open.apply(inputs).running(own.values());
  }

  /** The words that are this name, or one of its cases. */
  static List<String> within(String name, List<String> words) {
    return words.stream().filter(word -> word.equals(name) || word.startsWith(name + "/")).toList();
  }

  private boolean scripted() {
    return sql.hasFiles() || !sets.isEmpty();
  }

  private List<String> builtIn(List<String> some) {
    List<String> rest = new ArrayList<>(some);
    Stream.concat(OWN.stream(), sets.stream().map(each -> each.set().name()))
        .forEach(name -> rest.removeAll(within(name, some)));
    return rest;
  }

  private static Map<String, Script> selected(
      Map<String, Script> scripts, String name, List<String> words) {
    Map<String, Script> chosen = new LinkedHashMap<>();
    if (!within(name, words).isEmpty()) {
      Selection.of(
              within(name, words),
              JobHeader.all(scripts).entrySet().stream()
                  .map(job -> CaseSpec.of(job.getKey(), "").against(job.getValue().control()))
                  .toList())
          .forEach(spec -> chosen.put(spec.id(), requireNonNull(scripts.get(spec.id()))));
    }
    return chosen;
  }

  Workspace workspace() {
    return workspace;
  }

  /** With the reader's own variation on the trips, before any other case that is named. */
  Jobs varied(Side side, QueryOptions query) throws IOException {
    if (scripted()) {
      throw new BadInputException(
          "--select and --where vary a scan of the trips, so they cannot go with --sql, --script, tpch or tpcds.");
    }
    return Jobs.of(
        CustomScan.of(workspace, side, words, data.orElseThrow(), query.select(), query.where()));
  }

  /** Says what the jobs lack, as these sides read them. */
  Jobs jobs(List<Side> sides) throws IOException {
    return jobs(sides, words);
  }

  /** Some of them. */
  Jobs jobs(List<Side> sides, List<String> some) throws IOException {
    if (!scripted()) {
      return Jobs.of(courseCases(some));
    }
    Optional<CaseSource> others =
        builtIn(some).isEmpty() ? Optional.empty() : Optional.of(courseCases(builtIn(some)));
    List<SqlTable> views = new ArrayList<>();
    tables.forEach(table -> views.add(table.on(workspace.store())));
    views.addAll(
        workspace.addressed(
            () ->
                sql.remoteTables((name, address) -> workspace.table(name, address, sides.get(0)))));
    views.sort(Comparator.comparing(SqlTable::name, String.CASE_INSENSITIVE_ORDER));
    if (sql.kinds().contains(SqlFiles.PYTHON) && workspace.pythons().isEmpty()) {
      throw new BadInputException(
          "--script needs --python, which names a Python that has PySpark.");
    }
    Map<String, Script> own = sql.scripts(views);
    workspace.launcher().scrubber().learn(own.values());
    Map<String, Script> scripts = new LinkedHashMap<>();
    OWN.forEach(kind -> scripts.putAll(selected(own, kind, some)));
    List<SqlTable> read = new ArrayList<>(views);
    List<String> labels = new ArrayList<>();
    if (sql.hasFiles()) {
      labels.add(
          views.isEmpty()
              ? (sql.kinds().contains(SqlFiles.APP)
                  ? "your application's own data"
                  : "what the jobs themselves make or name")
              : "your own " + views.stream().map(SqlTable::label).collect(joining(", ")));
    }
    Map<String, Predicate<List<List<String>>>> references = new HashMap<>();
    for (StandardSet each : sets) {
      List<SqlTable> generated =
          each.tables(workspace.cache(), workspace.terminal()).stream()
              .map(table -> table.on(workspace.store()))
              .toList();
      read.addAll(generated);
      labels.add(each.set().label(each.scale()));
      for (Map.Entry<String, Script> script :
          selected(each.scripts(generated), each.set().name(), some).entrySet()) {
        scripts.put(script.getKey(), script.getValue());
        each.set()
            .reference(script.getKey(), each.scale())
            .ifPresent(reference -> references.put(script.getKey(), reference));
      }
    }
    Map<String, Script> all = new LinkedHashMap<>(own);
    all.putAll(scripts);
    Instant now = sql.answers().now();
    all.replaceAll((id, script) -> script.at(now));
    Launcher launcher = workspace.launcher();
    FirstPass pass = FirstPass.of(all, sides, launcher);
    if (some.equals(words) && sql.kinds().contains(SqlFiles.APP)) {
      workspace
          .terminal()
          .note(
              "The application runs several times on each side. What it writes through Spark goes to a scratch copy, but files and connections that its own code opens are real.");
    }
    if (some.equals(words)) {
      views.forEach(table -> table.bucketWarning().ifPresent(workspace.terminal()::warn));
      pass.report(
          scripts.keySet(), sides.get(0).settings(), workspace.terminal(), launcher.scrubber());
    }
    Upstream upstream = new Upstream(pass, launcher.newFolder("outputs"));
    Map<String, Script> cases = new LinkedHashMap<>(upstream.scripts());
    cases.keySet().retainAll(scripts.keySet());
    return Jobs.ofScripts(
        new ScriptSuite(
            cases,
            upstream,
            read,
            references,
            sql.timeout(),
            sql.keepRows(),
            sql.answers().columns(),
            now),
        pass.outlines(),
        String.join("; and ", labels),
        others,
        workspace.launcher().scrubber());
  }

  private CaseSource courseCases(List<String> some) throws IOException {
    return new CourseCatalog(workspace).select(some, data.orElseThrow());
  }

  @Override
  public void close() throws IOException {
    workspace.close();
  }
}
