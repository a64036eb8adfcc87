package catalystbench.harness.footers;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Gives a footer the names that its table has now, so that all else can go by names. */
public record Renaming(FieldNames names) {
  ParquetMetadata of(ParquetMetadata footer) {
    FileMetaData file = footer.getFileMetaData();
    MessageType schema = of(file.getSchema());
    Map<ColumnPath, ColumnDescriptor> leaves = new HashMap<>();
    Iterator<ColumnDescriptor> renamed = schema.getColumns().iterator();
    file.getSchema().getPaths().forEach(path -> leaves.put(ColumnPath.get(path), renamed.next()));
    List<BlockMetaData> blocks = new ArrayList<>();
    for (BlockMetaData block : footer.getBlocks()) {
      BlockMetaData copy = new BlockMetaData();
      copy.setRowCount(block.getRowCount());
      copy.setRowIndexOffset(block.getRowIndexOffset());
      copy.setOrdinal(block.getOrdinal());
      block
          .getColumns()
          .forEach(
              chunk -> copy.addColumn(moved(chunk, requireNonNull(leaves.get(chunk.getPath())))));
      blocks.add(copy);
    }
    return new ParquetMetadata(
        new FileMetaData(schema, file.getKeyValueMetaData(), file.getCreatedBy()), blocks);
  }

  public MessageType of(MessageType schema) {
    return new MessageType(schema.getName(), fields(schema, List.of()));
  }

  private List<Type> fields(GroupType struct, List<Type> above) {
    List<Type> fields = new ArrayList<>();
    for (Type field : struct.getFields()) {
      List<Type> path = Stream.concat(above.stream(), Stream.of(field)).toList();
      fields.add(named(field, names.of(path).orElse(field.getName() + FieldNames.UNUSED), path));
    }
    return fields;
  }

  private Type named(Type type, String name, List<Type> path) {
    Types.Builder<?, ? extends Type> builder;
    if (type.isPrimitive()) {
      PrimitiveType leaf = type.asPrimitiveType();
      builder =
          Types.primitive(leaf.getPrimitiveTypeName(), type.getRepetition())
              .length(leaf.getTypeLength())
              .columnOrder(leaf.columnOrder());
    } else {
      // The levels within a list, a map or a variant have fixed names.
      boolean struct =
          type.getLogicalTypeAnnotation() == null && !type.isRepetition(Type.Repetition.REPEATED);
      List<Type> children =
          struct
              ? fields(type.asGroupType(), path)
              : type.asGroupType().getFields().stream()
                  .map(level -> named(level, level.getName(), path))
                  .toList();
      builder = Types.buildGroup(type.getRepetition()).addFields(children.toArray(Type[]::new));
    }
    if (type.getId() != null) {
      builder.id(type.getId().intValue());
    }
    builder.as(type.getLogicalTypeAnnotation());
    return builder.named(name);
  }

  private static ColumnChunkMetaData moved(ColumnChunkMetaData chunk, ColumnDescriptor leaf) {
    ColumnChunkMetaData copy =
        ColumnChunkMetaData.get(
            ColumnPath.get(leaf.getPath()),
            leaf.getPrimitiveType(),
            chunk.getCodec(),
            chunk.getEncodingStats(),
            chunk.getEncodings(),
            chunk.getStatistics(),
            chunk.getFirstDataPageOffset(),
            chunk.getDictionaryPageOffset(),
            chunk.getValueCount(),
            chunk.getTotalSize(),
            chunk.getTotalUncompressedSize());
    copy.setColumnIndexReference(chunk.getColumnIndexReference());
    copy.setOffsetIndexReference(chunk.getOffsetIndexReference());
    copy.setBloomFilterOffset(chunk.getBloomFilterOffset());
    copy.setBloomFilterLength(chunk.getBloomFilterLength());
    return copy;
  }
}
