package catalystbench.harness.footers;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A set of bytes in one file, as sorted ranges that neither overlap nor touch. */
public record ByteRanges(List<Range> ranges) {
  public static final ByteRanges NONE = new ByteRanges(List.of());

  /** From {@code start} up to but not including {@code end}. */
  public record Range(long start, long end) {
    public long length() {
      return end - start;
    }
  }

  public static ByteRanges of(Collection<Range> any) {
    List<Range> merged = new ArrayList<>();
    for (Range next :
        any.stream()
            .filter(range -> range.length() > 0)
            .sorted(Comparator.comparingLong(Range::start))
            .toList()) {
      int last = merged.size() - 1;
      if (last >= 0 && next.start() <= merged.get(last).end()) {
        merged.set(
            last,
            new Range(merged.get(last).start(), Math.max(merged.get(last).end(), next.end())));
      } else {
        merged.add(next);
      }
    }
    return new ByteRanges(List.copyOf(merged));
  }

  public ByteRanges plus(ByteRanges other) {
    return of(Stream.concat(ranges.stream(), other.ranges.stream()).toList());
  }

  public long bytes() {
    return ranges.stream().mapToLong(Range::length).sum();
  }

  public List<Range> within(long start, long end) {
    return ranges.stream()
        .filter(range -> range.start() < end && range.end() > start && start < end)
        .map(range -> new Range(Math.max(start, range.start()), Math.min(end, range.end())))
        .toList();
  }
}
