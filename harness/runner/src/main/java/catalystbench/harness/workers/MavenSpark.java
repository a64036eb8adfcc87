package catalystbench.harness.workers;

import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.BrokenRunException;
import catalystbench.harness.support.Terminal;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResolutionException;
import org.eclipse.aether.resolution.VersionRangeResult;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.MetadataNotFoundException;
import org.eclipse.aether.util.filter.DependencyFilterUtils;

/** Spark's releases, through the user's Maven settings. */
final class MavenSpark {
  static final String ARTIFACT = "org.apache.spark:spark-sql_2.13:";

  private MavenSpark() {}

  /** The newest release, leaving out previews. */
  static String latest() {
    try (Context maven = maven()) {
      VersionRangeResult known =
          maven
              .repositorySystem()
              .resolveVersionRange(
                  maven.repositorySystemSession(),
                  new VersionRangeRequest(
                      new DefaultArtifact(ARTIFACT + "[0,)"), maven.remoteRepositories(), null));
      if (offline()
          || known.getExceptions().stream()
              .anyMatch(problem -> !(problem instanceof MetadataNotFoundException))) {
        throw new BrokenRunException(
            "Maven's repositories cannot be asked which Spark is the latest. Check the network, or give a version.");
      }
      return known.getVersions().stream()
          .map(Object::toString)
          .filter(version -> version.matches("[\\d.]+"))
          .reduce((earlier, later) -> later)
          .orElseThrow(
              () ->
                  new BrokenRunException(
                      "Maven's repositories list no Spark. Check your Maven settings, or give a version."));
    } catch (VersionRangeResolutionException e) {
      throw new BrokenRunException("Spark's versions could not be listed: " + e.getMessage(), e);
    }
  }

  static List<String> jars(String version, Terminal terminal) {
    terminal.note("Finding Spark " + version + " through Maven. A download takes about 250 MB...");
    try (Context maven = maven()) {
      CollectRequest graph =
          new CollectRequest(
              List.of(new Dependency(new DefaultArtifact(ARTIFACT + version), "compile")),
              List.of(),
              maven.remoteRepositories());
      return maven
          .repositorySystem()
          .resolveDependencies(
              maven.repositorySystemSession(),
              new DependencyRequest(graph, DependencyFilterUtils.classpathFilter("runtime")))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().getAbsolutePath())
          .toList();
    } catch (DependencyResolutionException e) {
      if (ExceptionUtils.throwableOfType(e, ArtifactNotFoundException.class) != null
          && String.valueOf(e.getMessage()).contains("spark-sql_2.13")) {
        throw new BadInputException(
            "There is no Spark "
                + version
                + (offline()
                    ? " in the local Maven repository, and CATALYST_BENCH_OFFLINE is set."
                    : " in your Maven repositories. Check the version, or give 'latest'."),
            e);
      }
      throw new BrokenRunException(
          "Spark "
              + version
              + " could not be fetched: "
              + e.getMessage()
              + ". Check the network and your Maven settings.",
          e);
    }
  }

  private static boolean offline() {
    return !System.getenv().getOrDefault("CATALYST_BENCH_OFFLINE", "").isEmpty();
  }

  /** Snapshots and lists of versions are asked for anew each time. */
  private static Context maven() {
    return Runtimes.INSTANCE
        .getRuntime()
        .create(
            ContextOverrides.create()
                .withUserSettings(true)
                .offline(offline())
                .snapshotUpdatePolicy(ContextOverrides.SnapshotUpdatePolicy.ALWAYS)
                .build());
  }
}
