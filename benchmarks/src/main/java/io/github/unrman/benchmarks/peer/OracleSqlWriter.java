package io.github.unrman.benchmarks.peer;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;

/**
 * Times {@code oracle.sql} decoding {@link StoredRows} into a {@code ParquetWriter} on one thread, without the JVM's
 * start. The arguments are the output and the stored rows.
 */
public final class OracleSqlWriter {
    private static final int BUFFER_BYTES = 1 << 20;
    private static final int LONGEST_ROW = 16 * 256;

    private OracleSqlWriter() {}

    public static void main(String[] args) throws Exception {
        System.out.println(
                Timing.of(() -> export(Path.of(args[1]), Path.of(args[0]))).toLine());
    }

    private static Path export(Path storedRows, Path output) throws IOException {
        try (FileChannel in = FileChannel.open(storedRows);
                ParquetWriter<byte[][]> writer = new Builder(output)
                        .withCompressionCodec(CompressionCodecName.ZSTD)
                        .build()) {
            ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
            byte[][] row = new byte[OracleSqlRows.SCHEMA.getFieldCount()][];
            for (boolean more = true; more; buffer.compact()) {
                more = in.read(buffer) >= 0;
                buffer.flip();
                while (buffer.remaining() > (more ? LONGEST_ROW : 0)) {
                    for (int column = 0; column < row.length; column++) {
                        row[column] = new byte[Byte.toUnsignedInt(buffer.get())];
                        buffer.get(row[column]);
                    }
                    writer.write(row);
                }
            }
        }
        return output;
    }

    private static final class Builder extends ParquetWriter.Builder<byte[][], Builder> {
        Builder(Path output) {
            super(new LocalOutputFile(output));
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract.
        protected WriteSupport<byte[][]> getWriteSupport(Configuration configuration) {
            return new OracleSqlRows();
        }
    }
}
