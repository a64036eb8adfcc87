package catalystbench.harness.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import catalystbench.core.protocol.Script;
import catalystbench.harness.support.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlInputTest {
  @TempDir private Path temp;

  private static Script script(String sql) {
    return SqlText.script(sql, "q.sql", Map.of(), List.of());
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(temp.resolve(name).getParent());
    return Files.writeString(temp.resolve(name), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1",
        "select 1;",
        "\uFEFFselect 1;\r\n",
        "-- it's; a note\rselect 1 -- drop",
        "/* a /* nested; */ one */select\u00A01;;\n-- end",
        "/*+ a banner */ select 1"
      })
  void aFileAsPeopleSaveItIsTheCleanOne(String text) throws IOException {
    assertThat(SqlFiles.read(List.of(write("Tips.SQL", text)), Optional.empty(), Map.of()))
        .isEqualTo(Map.of("sql/Tips", script("select 1")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 'a;b', \"--\", `x;`",
        "select 'it\\'s; insert into t'",
        "select r'\\', '; drop table t'",
        "select /*+ BROADCAST(t) */ * from t",
        "(select 1) union (select 2)",
        "with update as (select 1 as insert) select insert from update"
      })
  void aQueryIsLeftAsItIs(String query) {
    assertThat(script(query + ";").query()).isEqualTo(query);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE trips",
        "insert overwrite directory '/d' select 1",
        "with t as (select 1) insert into trips select * from t",
        "from trips insert overwrite table a select 1",
        "with t as (select 1) merge into a using t on true",
        "/* x */ Truncate table trips",
        "create table t as select 1",
        "execute immediate 'drop table t'",
        "begin drop table t",
        "VACUUM trips",
        "select r'\\'; drop table t; --'"
      })
  void whatCouldWriteIsRefusedWhereverItStands(String statement) {
    for (String sql :
        List.of("\n" + statement, "\n" + statement + "\n;select 1", "select 1;\n" + statement)) {
      assertThatThrownBy(() -> script(sql))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("q.sql, line 2", "only read");
      assertThatThrownBy(() -> SqlText.setup(sql, "q.sql")).hasMessageContaining("only read");
    }
  }

  @Test
  void anUnknownCommandCanOnlyBeASyntaxError() {
    assertThat(script("PURGE trips").query()).isEqualTo("(PURGE trips)");
    assertThatThrownBy(() -> script("PURGE trips; select 1"))
        .hasMessageContaining("PURGE cannot stand here");
  }

  @Test
  void viewsEndWithTheirSession() {
    assertThat(
            script(
                    "set a=b; create view if not exists v as select 1; CREATE OR REPLACE TEMP VIEW w as select 2; create global temp view g as select 3; table v")
                .before())
        .containsExactly(
            "set a=b",
            "CREATE TEMPORARY view v as select 1",
            "CREATE OR REPLACE TEMPORARY VIEW w as select 2",
            "CREATE OR REPLACE GLOBAL TEMPORARY view g as select 3");
  }

  @Test
  void anAmbiguousFileNamesItsFault() throws IOException {
    assertThatThrownBy(() -> script("select 1;\nselect 2")).hasMessageContaining("one query");
    assertThatThrownBy(() -> script("-- nothing")).hasMessageContaining("holds no query");
    assertThatThrownBy(() -> script("select\n'a")).hasMessageContaining("line 2: a quote");
    Path wide = Files.writeString(temp.resolve("wide.sql"), "select 1", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> SqlFiles.read(List.of(wide), Optional.empty(), Map.of()))
        .hasMessageContaining("not UTF-8");
    List<Path> twins = List.of(write("a/q.sql", "select 1"), write("b/Q.sql", "select 2"));
    assertThatThrownBy(() -> SqlFiles.read(twins, Optional.empty(), Map.of()))
        .hasMessageContaining("would both be the case");
  }

  @Test
  void aFolderGivesItsQueriesAtAnyDepth() throws IOException {
    for (String name : List.of("b.sql", "daily/a.sql", "._b.sql", ".git/c.sql", "notes.txt")) {
      write(name, "select 1");
    }
    Map<String, Script> scripts =
        SqlFiles.read(List.of(temp), Optional.of(write("setup.sql", "set a=b")), Map.of());
    assertThat(scripts.keySet()).containsExactly("sql/b", "sql/daily/a");
    assertThat(scripts.get("sql/b").before()).containsExactly("set a=b");
  }

  @Test
  void aTableIsToldByItsFiles() throws IOException {
    assertThat(SqlTable.of("t", write("t.CSV", "\"a,b,c\";d\n1;2")).input().options())
        .containsEntry("sep", ";");
    assertThat(
            SqlTable.of("t", write("lines.json", "\uFEFF{\"a\":1}\r\n{\"a\":2}")).input().options())
        .containsEntry("multiLine", "false");
    assertThat(SqlTable.of("t", write("whole.json", "[{\"a\":1},\n{\"a\":2}]")).input().options())
        .containsEntry("multiLine", "true");
    assertThatThrownBy(() -> SqlTable.of("t", temp)).hasMessageContaining("mixes formats");
    assertThatThrownBy(() -> SqlTable.parse(List.of("data/trips")))
        .hasMessageContaining("NAME=PATH");
  }
}
