package catalystbench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A command in a process of its own, which a trial disturbs while it runs. */
final class Running implements AutoCloseable {
  private final Path out = Files.createTempFile("out", ".txt");
  private final Path err = Files.createTempFile("err", ".txt");
  private final Process process;

  Running(ProcessBuilder command) throws IOException {
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  ProcessHandle harness() {
    return process.toHandle();
  }

  List<ProcessHandle> workers() {
    return process.descendants().toList();
  }

  void await(String what, Waiting.Condition condition) throws IOException {
    Waiting.until(what, () -> condition.holds() || !process.isAlive());
    assertThat(process.isAlive())
        .as("running until " + what + "; it printed " + printed())
        .isTrue();
  }

  String printed() throws IOException {
    return Files.readString(out) + Files.readString(err);
  }

  static void signal(String name, ProcessHandle target) throws IOException {
    Cli.of(new ProcessBuilder("sh", "-c", "kill -" + name + " " + target.pid())).exits(0);
  }

  /** A process that nobody has reaped yet has no command. */
  static void awaitEnd(List<ProcessHandle> processes) throws IOException {
    assertThat(processes).isNotEmpty();
    Waiting.until(
        "every worker has ended",
        () ->
            processes.stream()
                .noneMatch(each -> each.isAlive() && each.info().command().isPresent()));
  }

  Cli ended() throws IOException {
    Waiting.until("the command has ended", () -> !process.isAlive());
    return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  @Override
  public void close() throws IOException {
    Waiting.kill(harness());
    Files.delete(out);
    Files.delete(err);
  }
}
