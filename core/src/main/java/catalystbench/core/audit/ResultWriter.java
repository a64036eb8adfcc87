package catalystbench.core.audit;

import static java.util.stream.Collectors.joining;

import catalystbench.core.protocol.RowLine;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/**
 * Writes one partition of a result as {@link RowLine}s. It reads Spark's internal values, since a
 * cast to text would bring in the very settings and versions that are being compared.
 *
 * @param keys the columns that the rows are sorted by
 */
record ResultWriter(String folder, StructType schema, List<Integer> keys)
    implements VoidFunction<Iterator<InternalRow>> {
  private static final Pattern SPECIAL = Pattern.compile("[\\p{Cc}\"\\\\]");

  @Override
  public void call(Iterator<InternalRow> rows) throws IOException {
    try (Writer out =
        Files.newBufferedWriter(
            Path.of(folder, String.format(Locale.ROOT, "%09d", TaskContext.getPartitionId())))) {
      while (rows.hasNext()) {
        List<String> cells = cells(rows.next(), schema);
        out.write(
            keys.stream().map(cells::get).collect(joining(RowLine.BETWEEN_CELLS))
                + RowLine.KEY_END
                + String.join(RowLine.BETWEEN_CELLS, cells)
                + "\n");
      }
    }
  }

  private static List<String> cells(InternalRow row, StructType type) {
    return IntStream.range(0, type.size())
        .mapToObj(i -> text(row, i, type.fields()[i].dataType()))
        .toList();
  }

  private static String text(SpecializedGetters values, int index, DataType type) {
    if (values.isNullAt(index)) {
      return "NULL";
    } else if (type instanceof UserDefinedType<?> own) {
      return text(values, index, own.sqlType());
    } else if (type instanceof StructType struct) {
      return "{" + String.join(", ", cells(values.getStruct(index, struct.size()), struct)) + "}";
    } else if (type instanceof ArrayType array) {
      ArrayData items = values.getArray(index);
      return IntStream.range(0, items.numElements())
          .mapToObj(i -> text(items, i, array.elementType()))
          .collect(joining(", ", "[", "]"));
    } else if (type instanceof MapType map) {
      MapData entries = values.getMap(index);
      return IntStream.range(0, entries.numElements())
          .mapToObj(
              i ->
                  text(entries.keyArray(), i, map.keyType())
                      + " -> "
                      + text(entries.valueArray(), i, map.valueType()))
          .sorted()
          .collect(joining(", ", "{", "}"));
    } else if (type instanceof DecimalType decimal) {
      return values
          .getDecimal(index, decimal.precision(), decimal.scale())
          .toJavaBigDecimal()
          .stripTrailingZeros()
          .toPlainString();
    } else if (type.equals(DataTypes.DateType)) {
      return LocalDate.ofEpochDay(values.getInt(index)).toString();
    } else if (type.equals(DataTypes.TimestampType) || type.equals(DataTypes.TimestampNTZType)) {
      return Instant.EPOCH
          .plus(values.getLong(index), ChronoUnit.MICROS)
          .toString()
          .replace("Z", type.equals(DataTypes.TimestampType) ? "Z" : "");
    }
    Object value = values.get(index, type);
    if (value instanceof Double || value instanceof Float) {
      return RowLine.FLOAT + value.toString() + RowLine.FLOAT;
    } else if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    return value instanceof Number || value instanceof Boolean
        ? value.toString()
        : quoted(value.toString());
  }

  private static String quoted(String text) {
    return '"'
        + SPECIAL
            .matcher(text)
            .replaceAll(
                found -> Matcher.quoteReplacement(StringEscapeUtils.escapeJava(found.group())))
        + '"';
  }
}
