package catalystbench.harness.footers;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * parquet-java's codecs, but for ZSTD: it sets up a context for each page, which costs more than a
 * small dictionary does.
 */
final class PageCodecs extends CodecFactory {
  private static final ThreadLocal<ZstdDecompressCtx> ZSTD =
      ThreadLocal.withInitial(ZstdDecompressCtx::new);

  PageCodecs(ParquetConfiguration settings) {
    super(settings, 0);
  }

  @Override
  @SuppressWarnings("deprecation")
  protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
    return codec != CompressionCodecName.ZSTD
        ? super.createDecompressor(codec)
        : new BytesDecompressor() {
          @Override
          public BytesInput decompress(BytesInput page, int size) throws IOException {
            return BytesInput.from(
                ZSTD.get().decompress(page.toInputStream().readAllBytes(), size));
          }

          @Override
          public void decompress(ByteBuffer input, int packed, ByteBuffer output, int size)
              throws IOException {
            output.put(
                decompress(BytesInput.from(input.slice().limit(packed)), size)
                    .toInputStream()
                    .readAllBytes());
          }

          @Override
          public void release() {}
        };
  }
}
