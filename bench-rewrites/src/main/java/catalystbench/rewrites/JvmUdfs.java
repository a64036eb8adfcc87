package catalystbench.rewrites;

import catalystbench.worker.Code;
import java.util.Locale;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.jspecify.annotations.Nullable;

/** The JVM UDFs. They are public because PySpark makes them by their names. */
public final class JvmUdfs {
  private JvmUdfs() {}

  /** A total's absolute value. */
  public static final class Absolute implements UDF1<@Nullable Double, @Nullable Double> {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Double call(@Nullable Double total) {
      return total == null ? null : Math.abs(total);
    }
  }

  /** The same, from a whole trip of which it uses only the total. */
  public static final class Unused
      implements UDF3<@Nullable Object, @Nullable Number, @Nullable Double, @Nullable Double> {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Double call(
        @Nullable Object pickup, @Nullable Number zone, @Nullable Double total) {
      return total == null ? null : Math.abs(total);
    }
  }

  /** Whether a total is above 20. */
  public static final class Dear implements UDF1<@Nullable Double, Boolean> {
    private static final long serialVersionUID = 1;

    @Override
    public Boolean call(@Nullable Double total) {
      return total != null && total > 20;
    }
  }

  /** Whether two zones are one. */
  public static final class Same implements UDF2<@Nullable Number, Number, Boolean> {
    private static final long serialVersionUID = 1;

    @Override
    public Boolean call(@Nullable Number zone, Number wanted) {
      return zone != null && zone.longValue() == wanted.longValue();
    }
  }

  /** A chain of calls, after the statement that registers its UDF. */
  static Code using(Class<?> udf, String type, String chain) {
    String name = "\"" + udf.getSimpleName().toLowerCase(Locale.ROOT) + "_udf\"";
    String python = "spark.udf.registerJavaFunction(%s, \"%s\", \"%s\")";
    String java = "spark.udf().register(%s, new %s(), DataTypes.%sType);";
    return Code.of(chain, "")
        .after(
            python.formatted(name, udf.getName(), type.toLowerCase(Locale.ROOT)),
            java.formatted(name, udf.getCanonicalName(), type));
  }
}
