package io.github.unrman.live;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.RowId;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the values of a result's rows in one buffer, and decodes them by column. */
final class FetchedRows {
    private static final int MAX_CELLS = 1 << 16;
    private static final int FULL_BYTES = 2 << 20;

    private final List<Fetch> fetches;
    private final int[] order;
    private final OracleValues values;
    private final ValueDecoder[] decoders;
    private final ColumnBatch batch;
    private final long[][] spans;
    private final List<Oversized> oversized = new ArrayList<>();
    private ByteBuffer data = ByteBuffer.allocate(1 << 16);
    private int rows;
    private int rowStart;

    private record Oversized(int column, int row) {}

    FetchedRows(List<Fetch> fetches, OracleValues values) {
        this.fetches = fetches;
        order = Fetch.order(fetches);
        this.values = values;
        decoders = fetches.stream().map(Fetch::newDecoder).toArray(ValueDecoder[]::new);
        batch = new ColumnBatch(
                fetches.stream().map(Fetch::column).toList(), Math.max(1, Math.min(2048, MAX_CELLS / fetches.size())));
        spans = new long[fetches.size()][batch.capacity()];
    }

    /** Takes the current row. Columns are read in order, as the driver's streams need. */
    void add(ResultSet unwrapped, boolean endsInRowId) throws SQLException {
        rowStart = data.position();
        for (int place = 1; place <= order.length; place++) {
            int column = order[place - 1];
            try {
                spans[column][rows] = take(unwrapped, place, column);
            } catch (IOException e) {
                throw new SQLException(e.getMessage(), e);
            }
        }
        if (endsInRowId) {
            String rowId = unwrapped.getString(spans.length + 1);
            batch.dataObjectIds()[rows] = RowId.dataObjectId(rowId);
            batch.rowAddresses()[rows] = RowId.address(rowId);
        }
        rows++;
    }

    boolean isFull() {
        return rows == batch.capacity() || data.position() >= FULL_BYTES;
    }

    /** Decodes the rows so far, and starts again. */
    ColumnBatch decode() {
        batch.start(rows);
        for (int column = 0; column < decoders.length; column++) {
            decoders[column].decode(data.array(), spans[column], rows, batch.vector(column));
        }
        for (Oversized value : oversized) {
            batch.vector(value.column())
                    .setBad(
                            value.row(),
                            "it takes its row past " + (Cells.MAX_ROW_BYTES >> 20) + " MB",
                            Remedy.use(Setting.EXCLUDE, "to leave the column out"));
        }
        oversized.clear();
        data.clear();
        rows = 0;
        return batch;
    }

    private long take(ResultSet row, int place, int column) throws SQLException, IOException {
        return switch (fetches.get(column).way()) {
            case STORED -> put(values.stored(row, place), column);
            case STRING -> put(row.getString(place), column);
            case FILE_NAME -> put(values.fileName(row, place), column);
            case CLOB -> take(row.getClob(place), column);
            case BLOB -> take(row.getBlob(place), column);
            case LONG -> take(row.getCharacterStream(place), column);
            case LONG_RAW -> take(row.getBinaryStream(place), column);
        };
    }

    private long take(@Nullable Clob lob, int column) throws SQLException, IOException {
        if (lob == null) {
            return Span.NULL;
        }
        long span = take(lob.getCharacterStream(), column);
        lob.free();
        return span;
    }

    private long take(@Nullable Blob lob, int column) throws SQLException, IOException {
        if (lob == null) {
            return Span.NULL;
        }
        long span = take(lob.getBinaryStream(), column);
        lob.free();
        return span;
    }

    private long take(@Nullable Reader stream, int column) throws IOException {
        if (stream == null) {
            return Span.NULL;
        }
        try (stream) {
            int start = data.position();
            for (int count = 0;
                    count >= 0;
                    count = stream.read(room(FULL_BYTES / 64).asCharBuffer().limit(FULL_BYTES / 128))) {
                data.position(data.position() + Character.BYTES * count);
                if (data.position() - rowStart > Cells.MAX_ROW_BYTES) {
                    break;
                }
            }
            return spanFrom(start, column);
        }
    }

    private long take(@Nullable InputStream stream, int column) throws IOException {
        try (stream) {
            return put(stream == null ? null : stream.readNBytes(Cells.MAX_ROW_BYTES + 1), column);
        }
    }

    private long put(byte @Nullable [] bytes, int column) {
        if (bytes == null) {
            return Span.NULL;
        }
        int start = data.position();
        room(bytes.length).put(bytes);
        return spanFrom(start, column);
    }

    private long put(@Nullable String text, int column) {
        if (text == null) {
            return Span.NULL;
        }
        int start = data.position();
        ByteBuffer out = room(Character.BYTES * text.length());
        for (int i = 0; i < text.length(); i++) {
            out.putChar(text.charAt(i));
        }
        return spanFrom(start, column);
    }

    private long spanFrom(int start, int column) {
        if (data.position() - rowStart <= Cells.MAX_ROW_BYTES) {
            return Span.of(start, data.position() - start);
        }
        data.position(start);
        oversized.add(new Oversized(column, rows));
        return Span.NULL;
    }

    private ByteBuffer room(int bytes) {
        if (data.remaining() < bytes + ValueDecoder.SLACK) {
            int capacity =
                    Math.max(data.position() + bytes + ValueDecoder.SLACK, data.capacity() + data.capacity() / 2);
            data = ByteBuffer.allocate(capacity).put(data.flip());
        }
        return data;
    }
}
