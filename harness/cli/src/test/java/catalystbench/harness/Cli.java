package catalystbench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.cli.Main;
import catalystbench.harness.support.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One command, run as a user would run it. */
public record Cli(int exit, String out, String err) {

  public static Cli run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.execute(
            new Terminal(new PrintWriter(out), new PrintWriter(err)),
            Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Cli(exit, out.toString(), err.toString());
  }

  /** The command in a JVM of its own, for what depends on the process or its environment. */
  public static ProcessBuilder process(List<String> jvmFlags, Object... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1"));
    Stream.of("catalystbench.home", "maven.repo.local")
        .forEach(key -> command.add("-D" + key + "=" + System.getProperty(key)));
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
    return new ProcessBuilder(command);
  }

  /** Runs any program to its end. */
  public static Cli of(ProcessBuilder command) throws IOException {
    Path err = Files.createTempFile("err", ".txt");
    Process process = command.redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    Cli ended = new Cli(process.onExit().join().exitValue(), out, Files.readString(err));
    Files.delete(err);
    return ended;
  }

  public Cli exits(int expected) {
    assertThat(exit)
        .as("exit code of a command that printed:%n%s%n%s", out, err)
        .isEqualTo(expected);
    return this;
  }

  /** Exit 2, with a message that holds these words and no stack trace. */
  public void refuses(String... words) {
    exits(2);
    assertThat(err).contains("Error: ").contains(words).doesNotContain("\tat ");
  }
}
