package catalystbench.harness.footers;

import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/**
 * What Spark takes a Parquet field for, as far as filters care.
 *
 * @param precision a decimal's digits or an integer's bits; else 0
 */
public record ValueType(Kind kind, int precision, int scale) {

  public enum Kind {
    BOOLEAN,
    INTEGER,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    TIMESTAMP_INT96,
    /** Groups, unsigned integers, raw bytes and all else that filters are not modelled for. */
    OTHER;

    public boolean timestamp() {
      return this == TIMESTAMP || this == TIMESTAMP_NTZ || this == TIMESTAMP_INT96;
    }
  }

  public static ValueType of(Kind kind) {
    return new ValueType(kind, 0, 0);
  }

  public static ValueType integer(int bits) {
    return new ValueType(Kind.INTEGER, bits, 0);
  }

  public static ValueType of(Type field) {
    if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
      return of(Kind.OTHER);
    }
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (logical == null) {
      return switch (field.asPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> of(Kind.BOOLEAN);
        case INT32 -> integer(32);
        case INT64 -> integer(64);
        case FLOAT -> of(Kind.FLOAT);
        case DOUBLE -> of(Kind.DOUBLE);
        case INT96 -> of(Kind.TIMESTAMP_INT96);
        case BINARY, FIXED_LEN_BYTE_ARRAY -> of(Kind.OTHER);
      };
    }
    if (logical instanceof IntLogicalTypeAnnotation integer && integer.isSigned()) {
      return integer(integer.getBitWidth());
    }
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return new ValueType(Kind.DECIMAL, decimal.getPrecision(), decimal.getScale());
    }
    if (logical instanceof TimestampLogicalTypeAnnotation time
        && time.getUnit() != LogicalTypeAnnotation.TimeUnit.NANOS) {
      return of(time.isAdjustedToUTC() ? Kind.TIMESTAMP : Kind.TIMESTAMP_NTZ);
    }
    if (logical instanceof StringLogicalTypeAnnotation) {
      return of(Kind.STRING);
    }
    return of(logical instanceof DateLogicalTypeAnnotation ? Kind.DATE : Kind.OTHER);
  }

  public static boolean unsigned(Type field) {
    return field.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
        && !integer.isSigned();
  }

  /** The field's type in Parquet's words, such as "INT64 TIMESTAMP(MICROS,false)". */
  public static String describe(Type field) {
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    return (field.isPrimitive() ? field.asPrimitiveType().getPrimitiveTypeName().name() : "group")
        + (logical == null ? "" : " " + logical);
  }
}
