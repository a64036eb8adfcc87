package catalystbench.harness;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import catalystbench.harness.support.Build;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/**
 * Every public signature of a release stays. Each run lists today's in target/signatures.txt, from
 * which a release's file is made.
 */
class SignaturesTest {
  private static final Path RELEASED = Path.of("src/test/resources/signatures/4d13654.txt");

  @Test
  void noneOfAReleaseIsGone() throws IOException {
    Set<String> today = new TreeSet<>();
    ArchitectureTest.CLASSES.stream()
        .filter(type -> open(type) && !type.getName().contains("jmh_generated"))
        .forEach(type -> signatures(type).forEach(today::add));
    Files.write(Build.home().resolve("signatures.txt"), today);
    Set<String> released = Set.copyOf(Files.readAllLines(RELEASED));
    assertThat(released.stream().filter(line -> !today.contains(line))).as("gone").isEmpty();
    assertThat(
            today.stream()
                .filter(
                    line ->
                        line.endsWith(" abstract")
                            && released.contains(StringUtils.substringBefore(line, " "))))
        .as("a new abstract method breaks those who implement the type")
        .allMatch(released::contains);
  }

  private static boolean open(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(SignaturesTest::open).orElse(true);
  }

  private static Stream<String> signatures(JavaClass type) {
    Stream<JavaMember> members =
        Stream.of(type.getConstructors(), type.getAllMethods(), type.getAllFields())
            .flatMap(Set::stream);
    return Stream.of(
            Stream.of(""),
            type.getAllClassesSelfIsAssignableTo().stream()
                .filter(other -> !other.equals(type) && !other.isEquivalentTo(Object.class))
                .map(other -> " is " + other.getName()),
            members
                .filter(
                    member ->
                        member.getOwner().getName().startsWith("catalystbench")
                            && !member.getModifiers().contains(JavaModifier.SYNTHETIC)
                            && (type.getModifiers().contains(JavaModifier.ABSTRACT)
                                || !member.getModifiers().contains(JavaModifier.ABSTRACT))
                            && !member.getName().matches("toString|hashCode|equals")
                            && (member.getModifiers().contains(JavaModifier.PUBLIC)
                                || member.getModifiers().contains(JavaModifier.PROTECTED)))
                .map(SignaturesTest::text))
        .flatMap(lines -> lines)
        .map(
            line ->
                (type.getName() + line)
                    .replace("catalystbench.", "")
                    .replaceAll("java\\.(lang|util)\\.", ""));
  }

  private static String text(JavaMember member) {
    return " "
        + member.getName()
        + (member instanceof JavaCodeUnit code
            ? code.getParameterTypes().stream()
                    .map(JavaType::getName)
                    .collect(joining(",", "(", ") "))
                + code.getReturnType().getName()
                + code.getExceptionTypes().stream()
                    .map(thrown -> " throws " + thrown.getName())
                    .collect(joining())
            : " " + ((JavaField) member).getType().getName())
        + Stream.of(JavaModifier.PROTECTED, JavaModifier.STATIC, JavaModifier.ABSTRACT)
            .filter(member.getModifiers()::contains)
            .map(modifier -> " " + modifier.name().toLowerCase(Locale.ROOT))
            .collect(joining());
  }
}
