package catalystbench.harness.footers;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A set of bytes over several files, each known by the name that results give it. */
public record FileRanges(SortedMap<String, ByteRanges> byFile) {

  /** One range of one file. Unlike the set, a list of these can hold a byte twice. */
  public record Piece(String file, ByteRanges.Range range) {}

  public static FileRanges of(List<Piece> pieces) {
    SortedMap<String, ByteRanges> byFile = new TreeMap<>();
    pieces.stream()
        .filter(piece -> piece.range().length() > 0)
        .collect(groupingBy(Piece::file, Collectors.mapping(Piece::range, Collectors.toList())))
        .forEach((file, ranges) -> byFile.put(file, ByteRanges.of(ranges)));
    return new FileRanges(byFile);
  }

  public static List<Piece> pieces(String file, ByteRanges bytes) {
    return bytes.ranges().stream().map(range -> new Piece(file, range)).toList();
  }

  public List<Piece> pieces() {
    return byFile.entrySet().stream()
        .flatMap(file -> pieces(file.getKey(), file.getValue()).stream())
        .toList();
  }

  public long bytes() {
    return byFile.values().stream().mapToLong(ByteRanges::bytes).sum();
  }

  /** The data bytes among these. Every byte of a file that has no chunk map counts, so it shows. */
  public FileRanges data(Map<String, List<Chunk>> chunks) {
    return of(
        byFile.entrySet().stream()
            .flatMap(
                file -> {
                  List<Chunk> known = chunks.get(file.getKey());
                  return pieces(
                      file.getKey(),
                      known == null ? file.getValue() : Chunk.dataAmong(file.getValue(), known))
                      .stream();
                })
            .toList());
  }
}
