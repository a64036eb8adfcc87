package catalystbench.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.support.BadInputException;
import catalystbench.harness.support.BrokenRunException;
import catalystbench.harness.support.Build;
import catalystbench.harness.support.Interruption;
import catalystbench.harness.support.Terminal;
import catalystbench.harness.text.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
    name = "catalyst-bench",
    description = "Measures what Spark's optimizations save on Parquet, and proves each number.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done, and every check passed",
      "1:Done, and a check failed",
      "2:Bad usage or input",
      "3:The run broke"
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 0 && arguments[0].equals("inspect")) {
      ParquetFile.preload();
    }
    System.exit(
        execute(
            new Terminal(
                new PrintWriter(System.out, false, UTF_8),
                new PrintWriter(System.err, true, UTF_8)),
            arguments));
  }

  /** Runs one command and returns its exit code. */
  public static int execute(Terminal terminal, String... arguments) {
    CommandLine line =
        commands(arguments)
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((problem, all) -> refuse(terminal, problem))
            .setExecutionExceptionHandler((problem, command, parsed) -> explain(terminal, problem));
    try {
      if (arguments.length == 0) {
        line.usage(terminal.err());
        return Exit.BAD_INPUT;
      }
      return line.execute(arguments);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  private static CommandLine commands(String... arguments) {
    CommandLine line = new CommandLine(new Main());
    // Setting the other commands up would take a good part of an inspection's time.
    if (arguments.length > 0 && arguments[0].equals("inspect")) {
      return line.addSubcommand(new InspectCommand());
    }
    CommandLine jmh = new CommandLine(new JmhCommand());
    jmh.setUnmatchedOptionsArePositionalParams(true).setPosixClusteredShortOptionsAllowed(false);
    Stream.of(new RunCommand(), new LessonCommand(), new ListCommand(), new CheckCommand())
        .forEach(line::addSubcommand);
    Stream.of(new InspectCommand(), new AdviseCommand(), new CompareCommand(), new BisectCommand())
        .forEach(line::addSubcommand);
    Stream.of(
            new HistoryCommand(),
            new CalibrateCommand(),
            new ReportCommand(),
            new RenderCommand(),
            jmh)
        .forEach(line::addSubcommand);
    Stream.of(new CacheCommand(), new CompletionCommand()).forEach(line::addSubcommand);
    return line;
  }

  private static int refuse(Terminal terminal, ParameterException problem) {
    terminal.note("Error: " + problem.getMessage());
    if (!UnmatchedArgumentException.printSuggestions(problem, terminal.err())) {
      terminal.note(
          "See '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    }
    return Exit.BAD_INPUT;
  }

  private static int explain(Terminal terminal, Exception problem) {
    if (Interruption.begun()) {
      return Exit.BROKEN;
    }
    if (problem instanceof UncheckedIOException wrapped) {
      return explain(terminal, requireNonNull(wrapped.getCause()));
    }
    terminal.out().flush();
    if (problem instanceof BadInputException bad) {
      terminal.note(
          "Error: " + bad.lines().stream().map(TextTable::printable).collect(joining("\n")));
    } else if (problem instanceof BrokenRunException) {
      terminal.note("Error: " + problem.getMessage());
    } else if (problem instanceof AccessDeniedException denied) {
      terminal.note(
          "Error: No permission to use %s."
              .formatted(TextTable.printable(String.valueOf(denied.getFile()))));
    } else if (problem instanceof IOException) {
      terminal.note(
          "Error: A file could not be read or written: %s%s. If a disk is full, free some of it; 'catalyst-bench cache' shows what the cache takes."
              .formatted(
                  TextTable.printable(String.valueOf(problem.getMessage())),
                  problem instanceof FileSystemException
                      ? " (" + problem.getClass().getSimpleName() + ")"
                      : ""));
    } else {
      terminal.note("Error: This is a fault in catalyst-bench. Please report it with these lines:");
      problem.printStackTrace(terminal.err());
    }
    return problem instanceof BadInputException ? Exit.BAD_INPUT : Exit.BROKEN;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "catalyst-bench %s (default Spark %s, JMH %s)"
            .formatted(Build.version(), Build.defaultSpark(), Build.jmhVersion())
      };
    }
  }
}
