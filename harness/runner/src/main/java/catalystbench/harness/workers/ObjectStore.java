package catalystbench.harness.workers;

import catalystbench.harness.footers.FileTree;
import catalystbench.harness.footers.SparseCopy;
import catalystbench.harness.results.Storage;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.BrokenRunException;
import catalystbench.harness.support.Terminal;
import catalystbench.protocol.Reply;
import catalystbench.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.Strings;

/** Reaches an object store through a worker, which has S3A and can be ended if it hangs. */
public final class ObjectStore implements AutoCloseable {
  private static final String PREFIX = "spark.hadoop.fs.s3a.";

  /** The user's settings win over these. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          // Hadoop 3.5's own choice keeps what it has read, so a later sample would not reach the
          // store.
          "spark.hadoop." + Storage.STREAM, Storage.USUAL_STREAM,
          // S3A itself would try for many minutes to reach a store that is silent.
          PREFIX + "connection.establish.timeout", "15000",
          PREFIX + "connection.timeout", "15000",
          PREFIX + "attempts.maximum", "0",
          PREFIX + "retry.limit", "1",
          // Hadoop 3.3 would delete the markers of the folders above ours.
          PREFIX + "directory.marker.retention", "keep");

  /** A store that has failed must not hold up the end. */
  private static final Duration TIDYING = Duration.ofSeconds(10);

  private final Map<String, String> settings;
  private final Worker worker;
  private final SparseCopy copies;

  /** Takes a side that {@link #equipped} and {@link #settings} have made. */
  public ObjectStore(Launcher launcher, Side side) throws IOException {
    settings = side.settings();
    worker = launcher.withoutSpark(side.engine());
    copies =
        new SparseCopy(
            launcher.scratch().resolve("s3a"),
            (address, file, range) ->
                ask(
                    new Request.Fetch(
                        settings, address, file.toString(), range.start(), range.end()),
                    address));
  }

  /** Whether it is meant as the address of anything but a local file. */
  public static boolean isAddress(String text) {
    return text.matches("(?s)[a-zA-Z][\\w+.-]*://.*");
  }

  /**
   * The address without a last slash. One that is refused is not repeated, as it may hold a key.
   */
  public static String checked(String address) {
    if (address.matches("(?s)[^/]*//[^/]*:.*@.*")) {
      throw new BadInputException(
          "An address holds a key. Leave that out, and set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.");
    }
    if (!address.matches("s3a://\\w[\\w.-]*(/[^/\\p{Cc}]+)*/?")
        || address.matches(".*/\\.\\.?(/.*)?")) {
      throw new BadInputException(
          "An address must be s3a://BUCKET/FOLDER, as Hadoop writes it"
              + (address.matches("(?i)s3n?://.*")
                  ? ", with s3a in the place of s3."
                  : ". For another host, give --conf " + PREFIX + "endpoint."));
    }
    return Strings.CS.removeEnd(address, "/");
  }

  /** Takes a Spark that has S3A. */
  public static Map<String, String> settings(SparkRuntime engine, Map<String, String> users) {
    Map<String, String> all = new TreeMap<>(DEFAULTS);
    // S3A's own list of providers leaves out the profiles in ~/.aws. The SDK's chain looks where
    // the AWS command line does.
    all.put(
        PREFIX + "aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,"
            + (version(engine, "aws-java-sdk-bundle").isPresent()
                ? "com.amazonaws.auth.DefaultAWSCredentialsProviderChain"
                : "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider"));
    all.putAll(users);
    return all;
  }

  static boolean reachedBy(SparkRuntime engine) {
    return version(engine, "hadoop-aws").isPresent();
  }

  private static Optional<String> version(SparkRuntime engine, String artifact) {
    return engine.jars().stream()
        .map(jar -> jar.getFileName().toString())
        .filter(name -> name.matches(artifact + "-\\d.*\\.jar"))
        .map(name -> name.substring(artifact.length() + 1, name.length() - ".jar".length()))
        .findFirst();
  }

  /** With the S3A of its own Hadoop. As spark.jars, every worker would copy the SDK's 686 MB. */
  public static SparkRuntime equipped(SparkRuntime engine, Terminal terminal) {
    if (reachedBy(engine)) {
      return engine;
    }
    String hadoop =
        version(engine, "hadoop-client-api")
            .or(() -> version(engine, "hadoop-common"))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "This Spark has no Hadoop jar, so no S3A can be matched to it. Put hadoop-aws and its SDK among its jars."));
    return engine.with(
        MavenSpark.packages(List.of("org.apache.hadoop:hadoop-aws:" + hadoop), terminal));
  }

  /** A local stand-in for a file, a folder or a glob, which has only the Parquet footers so far. */
  public Path standIn(String address) {
    List<Reply.StoredObject> objects =
        ((Reply.Objects)
                ask(
                    new Request.Mirror(
                        settings, address, copies.root().toString(), FileTree.MAX_FILES),
                    address))
            .objects();
    FileTree.checkCount(objects.size());
    if (objects.isEmpty()) {
      throw new BadInputException(address + " holds no file.");
    }
    if (objects.stream()
        .anyMatch(
            object ->
                object
                    .address()
                    .matches(".*(/_delta_log/.*|/_spark_metadata/.*|\\.metadata\\.json)"))) {
      throw new BadInputException(
          address
              + " holds a Delta or Iceberg table or a stream's output, whose logs are read only on this machine. Give plain files, or a local copy.");
    }
    objects.forEach(copies::add);
    return copies.standIn(address);
  }

  /** Copies the files that are not there yet, and returns those. */
  public List<Reply.StoredObject> upload(Path from, String to) {
    return ((Reply.Objects) ask(new Request.Upload(settings, from.toString(), to), to)).objects();
  }

  /** Whether that worked. */
  public boolean delete(String folder) {
    return worker.send(new Request.Delete(settings, folder), TIDYING).orElse(null)
        instanceof Reply.Done;
  }

  private synchronized Reply ask(Request request, String address) {
    Reply reply = worker.send(request);
    if (!(reply instanceof Reply.Failed failed)) {
      return reply;
    }
    String problem =
        "s3a://" + address.split("/", -1)[2] + " cannot be used: " + failed.clause() + ". ";
    if (problem.matches("(?is).*(NoSuchBucket|bucket does not exist|Status Code: 404).*")) {
      throw new BadInputException(problem + "Check the bucket's name, and that it exists.");
    } else if (problem.matches("(?is).*(Status Code: 40[013]|credentials|AccessDenied).*")) {
      throw new BadInputException(
          "%sCheck your keys, and what they may do. They are taken from %s*, or else from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or else from the profile in ~/.aws that AWS_PROFILE names."
              .formatted(problem, PREFIX));
    }
    throw new BrokenRunException(problem + "Check the network, and " + PREFIX + "endpoint.");
  }

  @Override
  public void close() {
    copies.close();
    worker.close();
  }
}
