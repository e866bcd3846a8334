package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.RowId;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Writes the LOBs of one column to a sink, each named after its row's address. */
final class LobFiles {
    private static final int BLOCK_BITS = 22;
    private static final int BLOCKS_PER_FOLDER = 100;
    private static final int MAX_FOLDER_NAME = 64;

    private final LobSink sink;
    private final String folder;
    private final String extension;

    LobFiles(LobSink sink, Column column, int position) {
        this.sink = sink;
        // The number keeps columns apart whose names differ only in what is replaced or cut here.
        String name = column.name().replaceAll("[^A-Za-z0-9_]", "_");
        folder = (position + 1) + "_" + name.substring(0, Math.min(name.length(), MAX_FOLDER_NAME));
        extension = switch (column.oracleType().kind()) {
            case BLOB -> ".bin";
            case XMLTYPE -> ".xml";
            default -> ".txt";
        };
    }

    /** Writes one file, or none if the content fails, and gives its path. */
    String write(int dataObjectId, long address, Consumer<LobOutput> content) {
        int rdba = RowId.rdba(address);
        int block = rdba & ((1 << BLOCK_BITS) - 1);
        String path = folder + "/" + Integer.toUnsignedString(dataObjectId) + "-" + (rdba >>> BLOCK_BITS) + "-"
                + block / BLOCKS_PER_FOLDER + "/" + block + "-" + RowId.slot(address) + extension;
        try {
            try (OutputStream file = sink.create(path)) {
                content.accept((data, offset, length) -> write(file, path, data, offset, length));
            } catch (UnreadableLob | LostRow e) {
                sink.delete(path);
                throw e;
            }
        } catch (IOException e) {
            throw failure(path, e);
        }
        return path;
    }

    private static void write(OutputStream file, String path, byte[] data, int offset, int length) {
        try {
            file.write(data, offset, length);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static Refusal failure(String path, IOException cause) {
        return Refusal.environment("cannot write the LOB file " + path + ": " + cause.getMessage(), cause);
    }
}
