package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/** Joins row groups into a Parquet file, for one thread. It buffers the stream, and leaves closing it to the caller. */
public final class ParquetOutput {
    /**
     * The most columns times row groups in one file. The footer takes 80 to 350 bytes for each, is held until the end,
     * and is read whole by every reader.
     */
    public static final int MAX_COLUMN_CHUNKS = 250_000;

    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};
    private static final int FORMAT_VERSION = 1;
    /** Small, since a batch run keeps many files open. Larger pages go past it. */
    private static final int BUFFER_BYTES = 16 << 10;
    /** The JDK copies each write into native memory of its size. */
    private static final int LARGEST_WRITE = 256 << 10;

    private final OutputStream out;
    private final List<Column> columns;
    private final List<Integer> fieldIds;
    private final Thrift thrift = new Thrift();
    private final List<RowGroup> groups = new ArrayList<>();
    private long bytesWritten;
    private long rowCount;

    public ParquetOutput(OutputStream out, List<Column> columns) throws IOException {
        this(out, columns, List.of());
    }

    /** With an id for each column, in order. It is followed by those of its element or fields, depth first. */
    public ParquetOutput(OutputStream out, List<Column> columns, List<Integer> fieldIds) throws IOException {
        this.fieldIds = List.copyOf(fieldIds);
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
        this.columns = List.copyOf(columns);
        write(MAGIC);
    }

    /** The most row groups that a file of these columns can hold. */
    public static int maxRowGroups(List<Column> columns) {
        return MAX_COLUMN_CHUNKS / FileSchema.leafCount(columns);
    }

    /** Appends a row group of this file's columns, unless it has no rows. */
    public void append(EncodedRowGroup encoded) throws IOException {
        if (encoded.rowCount() == 0) {
            return;
        }
        if ((groups.size() + 1L) * encoded.chunks().size() > MAX_COLUMN_CHUNKS) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    "the Parquet file would pass the limit of " + MAX_COLUMN_CHUNKS + " column chunks after " + rowCount
                            + " rows",
                    Remedy.use(Setting.MAX_FILE_SIZE, "to write several files"));
        }
        RowGroup group = new RowGroup(new ArrayList<>(), 0, encoded.rowCount())
                .setFile_offset(bytesWritten)
                .setTotal_compressed_size(encoded.size());
        for (EncodedChunk chunk : encoded.chunks()) {
            group.addToColumns(chunk.placedAt(bytesWritten));
            group.total_byte_size += chunk.metadata().total_uncompressed_size;
            for (ByteBuffer part : chunk.parts()) {
                out.write(part.array(), part.arrayOffset() + part.position(), part.remaining());
                bytesWritten += part.remaining();
            }
        }
        encoded.giveBack();
        groups.add(thrift.freeze(group));
        rowCount += encoded.rowCount();
    }

    /**
     * Writes the footer and flushes the stream.
     *
     * @param version the program's version, for the footer's {@code created_by}
     * @param metadata the footer's keys and values, which are written in key order
     */
    public void finish(String version, Map<String, String> metadata) throws IOException {
        FileMetaData footer = new FileMetaData(FORMAT_VERSION, FileSchema.of(columns, fieldIds), rowCount, groups)
                .setCreated_by("unrman version ".concat(version))
                .setColumn_orders(Collections.nCopies(
                        FileSchema.leafCount(columns), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        for (Map.Entry<String, String> entry : new TreeMap<>(metadata).entrySet()) {
            footer.addToKey_value_metadata(new KeyValue(entry.getKey()).setValue(entry.getValue()));
        }
        byte[] serialized = thrift.serialize(footer);
        write(serialized);
        write(ByteSink.littleEndian(serialized.length, Integer.BYTES));
        write(MAGIC);
        out.flush();
    }

    public long bytesWritten() {
        return bytesWritten;
    }

    private void write(byte[] bytes) throws IOException {
        for (int at = 0; at < bytes.length; at += LARGEST_WRITE) {
            out.write(bytes, at, Math.min(LARGEST_WRITE, bytes.length - at));
        }
        bytesWritten += bytes.length;
    }
}
