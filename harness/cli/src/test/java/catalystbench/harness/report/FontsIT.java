package catalystbench.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.Cli;
import catalystbench.harness.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FontsIT {
  @TempDir private Path temp;

  @Test
  @EnabledOnOs(OS.LINUX)
  void withoutFontsTheMessageGivesTheRemedy() throws IOException {
    ProcessBuilder command =
        Cli.process(
            List.of("-Duser.home=" + temp),
            "report",
            Fixtures.FORMAT_1,
            "--out",
            temp.resolve("report"));
    command
        .environment()
        .put(
            "FONTCONFIG_FILE",
            Files.writeString(temp.resolve("fonts.conf"), "<fontconfig/>").toString());

    assertThat(Cli.of(command).exits(3).err())
        .contains("Install fontconfig and a font")
        .doesNotContain("\tat ");
    assertThat(temp.resolve("report/tables/cases.md")).content().contains("pruning/report-columns");
  }
}
