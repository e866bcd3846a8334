package io.github.unrman.decoder.lob;

import io.github.unrman.model.OracleType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/**
 * Takes LOBs as files, from many threads. A column goes to it if it is of a type that it {@link #takes} and is asked
 * for as STRING; the column then holds the paths.
 */
public interface LobSink extends Serializable {
    static boolean takes(OracleType type) {
        return switch (type.kind()) {
            case BLOB, CLOB, NCLOB, XMLTYPE, LONG, LONG_RAW -> true;
            default -> false;
        };
    }

    /**
     * Opens a file, which the caller closes.
     *
     * @param path relative, with {@code /} between parts that are safe on any file system, and unique within a table
     */
    OutputStream create(String path) throws IOException;

    /** Takes back a file whose LOB could not be read whole. */
    void delete(String path) throws IOException;
}
