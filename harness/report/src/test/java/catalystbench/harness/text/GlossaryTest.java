package catalystbench.harness.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlossaryTest {
  @Test
  void aTermIsExplainedOnceWithTheTermsThatItsMeaningUses() {
    Glossary glossary = new Glossary();

    assertThat(glossary.explain("a speedup of 4.00× in the case of this run"))
        .extracting(line -> line.substring(0, line.indexOf(':')))
        .containsExactly("Speedup", "Interval");
    assertThat(glossary.explain("the interval of two UDFs"))
        .singleElement()
        .asString()
        .startsWith("UDF: A user-defined");
    assertThat(glossary.explain("PartitionFilters: [], a UDF")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "two row groups,Row group",
    "its chunks,Row group",
    "it is shuffled,Shuffle",
    "+- Exchange hashpartitioning,Exchange",
    "an RDD,RDD"
  })
  void aTermIsFoundInAnyForm(String text, String term) {
    assertThat(new Glossary().explain(text))
        .anyMatch(line -> line.startsWith(term + ": "))
        .noneMatch(line -> line.contains("**"));
  }
}
