package io.github.unrman.decoder.lob;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.RowId;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Writes the LOBs of one column to a sink, each named after its row's address. One is open at a time. */
final class LobFiles {
    private static final int BLOCK_BITS = 22;
    private static final int BLOCKS_PER_FOLDER = 100;
    private static final int MAX_FOLDER_NAME = 64;

    private final LobSink sink;
    private final String folder;
    private final String extension;
    private @Nullable OutputStream file;
    private String path = "";

    LobFiles(LobSink sink, Column column, int position) {
        this.sink = sink;
        // The number keeps columns apart whose names differ only in what is replaced or cut here.
        String name = column.name().replaceAll("[^A-Za-z0-9_]", "_");
        folder = (position + 1) + "_" + name.substring(0, Math.min(name.length(), MAX_FOLDER_NAME));
        extension = switch (column.oracleType().kind()) {
            case BLOB, LONG_RAW -> ".bin";
            case XMLTYPE -> ".xml";
            default -> ".txt";
        };
    }

    /** Starts the file of the row that is being put together. */
    LobOutput open(Cells cells) {
        long address = cells.addresses()[cells.rows()];
        int rdba = RowId.rdba(address);
        int block = rdba & ((1 << BLOCK_BITS) - 1);
        path = folder + "/" + Integer.toUnsignedString(cells.dataObjectIds()[cells.rows()]) + "-"
                + (rdba >>> BLOCK_BITS) + "-" + block / BLOCKS_PER_FOLDER + "/" + block + "-" + RowId.slot(address)
                + extension;
        try {
            OutputStream opened = sink.create(path);
            file = opened;
            return (data, offset, length) -> {
                try {
                    opened.write(data, offset, length);
                } catch (IOException e) {
                    throw failure(e);
                }
            };
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Closes the file, and gives the span of its path. */
    long finish(Cells cells) {
        close(true);
        byte[] text = path.getBytes(StandardCharsets.US_ASCII);
        return Span.of(cells.append(text, 0, text.length), text.length);
    }

    /** Takes back a file that was not finished, if there is one. */
    void discard() {
        close(false);
    }

    private void close(boolean keep) {
        OutputStream open = file;
        file = null;
        try {
            if (open != null) {
                open.close();
                if (!keep) {
                    sink.delete(path);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Refusal failure(IOException cause) {
        return Refusal.environment("cannot write the LOB file " + path + ": " + cause.getMessage(), cause);
    }
}
