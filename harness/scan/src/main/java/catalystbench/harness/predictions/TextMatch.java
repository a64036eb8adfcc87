package catalystbench.harness.predictions;

import catalystbench.harness.filters.Operator;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.filter2.predicate.Statistics;
import org.apache.parquet.filter2.predicate.UserDefinedPredicate;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** A prefix, suffix or substring test. Dictionaries can rule out any; statistics only a prefix. */
final class TextMatch extends UserDefinedPredicate<Binary> implements Serializable {
  private static final long serialVersionUID = 1;

  private final Operator operator;

  /** One char for each UTF-8 byte, so that strings compare as Parquet's bytes do. */
  private final String wanted;

  TextMatch(Operator operator, String text) {
    this.operator = operator;
    this.wanted = bytes(Binary.fromString(text));
  }

  private static String bytes(Binary value) {
    return new String(value.getBytes(), StandardCharsets.ISO_8859_1);
  }

  @Override
  public boolean keep(@Nullable Binary value) {
    if (value == null) {
      return false;
    }
    String text = bytes(value);
    return operator == Operator.STARTS_WITH
        ? text.startsWith(wanted)
        : operator == Operator.ENDS_WITH ? text.endsWith(wanted) : text.contains(wanted);
  }

  @Override
  public boolean canDrop(Statistics<Binary> range) {
    return operator == Operator.STARTS_WITH
        && (bytes(range.getMax()).compareTo(wanted) < 0
            || (bytes(range.getMin()).compareTo(wanted) > 0 && !keep(range.getMin())));
  }

  @Override
  public boolean inverseCanDrop(Statistics<Binary> range) {
    return operator == Operator.STARTS_WITH && keep(range.getMin()) && keep(range.getMax());
  }
}
