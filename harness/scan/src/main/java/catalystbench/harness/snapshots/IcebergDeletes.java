package catalystbench.harness.snapshots;

import catalystbench.harness.footers.ByteRanges;
import catalystbench.harness.footers.ParquetFile;
import catalystbench.harness.support.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;

/** What Iceberg's connector reads of delete files and deletion vectors. */
final class IcebergDeletes {
  /** Of a file of more positions it reads only parts, and again for each data file. */
  private static final long MOST_CACHED_POSITIONS = 64 << 20;

  private static final List<Integer> POSITION =
      List.of(
          MetadataColumns.DELETE_FILE_PATH.fieldId(), MetadataColumns.DELETE_FILE_POS.fieldId());

  private final LiveFiles live;
  private final Map<Path, ByteRanges> known = new HashMap<>();

  IcebergDeletes(LiveFiles live) {
    this.live = live;
  }

  /** Takes those that apply to one data file, among which is at most one vector. */
  Map<Path, ByteRanges> read(List<DeleteFile> deletes) {
    Map<Path, ByteRanges> read = new HashMap<>();
    for (DeleteFile delete : deletes) {
      Path file = live.shown(delete.location());
      read.put(
          file,
          delete.format() == FileFormat.PUFFIN
              ? ByteRanges.of(
                  List.of(
                      new ByteRanges.Range(
                          delete.contentOffset(),
                          delete.contentOffset() + delete.contentSizeInBytes())))
              : known.computeIfAbsent(file, any -> chunks(delete, file)));
    }
    return read;
  }

  private ByteRanges chunks(DeleteFile delete, Path file) {
    boolean byValue = delete.content() == FileContent.EQUALITY_DELETES;
    if (delete.format() != FileFormat.PARQUET) {
      throw live.unsupported("delete files in " + delete.format());
    } else if (!byValue && delete.recordCount() > MOST_CACHED_POSITIONS) {
      throw live.unsupported(
          "a delete file of more than " + Text.count(MOST_CACHED_POSITIONS, "row"));
    }
    List<Integer> ids = byValue ? delete.equalityFieldIds() : POSITION;
    return ParquetFile.read(
        file,
        open ->
            ByteRanges.of(
                open.columnChunks()
                    .filter(
                        chunk ->
                            delete.fileSizeInBytes() <= IcebergReader.FETCHED_WHOLE
                                || ids.contains(chunk.getPrimitiveType().getId().intValue()))
                    .map(
                        chunk ->
                            new ByteRanges.Range(
                                chunk.getStartingPos(),
                                chunk.getStartingPos() + chunk.getTotalSize()))
                    .toList()));
  }
}
