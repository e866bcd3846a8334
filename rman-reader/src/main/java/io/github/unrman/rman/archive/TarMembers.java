package io.github.unrman.rman.archive;

import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.BytesStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Lists a tar file, and reads only its headers. */
final class TarMembers {
    private static final int RECORD = 512;
    /** More than any padding, so that a wrapper is read to its checksum. */
    private static final int TRAILER_BYTES = 1 << 20;

    private TarMembers() {}

    static void visit(StoredFile tar, Archives.Visitor visitor) throws IOException {
        Bytes bytes = tar.bytes();
        long at = 0;
        while (!Arrays.equals(bytes.copy(at, RECORD), new byte[RECORD])) {
            // The library's stream would read through each member to reach the next, so each header gets its own.
            BytesStream in = new BytesStream(bytes, at);
            TarArchiveEntry entry = new TarArchiveInputStream(in, "UTF-8").getNextEntry();
            if (entry == null || !entry.isCheckSumOK()) {
                throw new IOException("it is damaged or cut short before byte " + (at + RECORD));
            } else if (entry.isSparse()) {
                throw new IOException(entry.getName() + " is stored as a sparse file; unpack it");
            }
            if (entry.isFile() && !entry.isLink() && !entry.isSymbolicLink()) {
                visitor.accept(Member.slice(tar, entry.getName(), in.position(), entry.getSize()));
            }
            at = in.position() + (entry.getSize() + RECORD - 1) / RECORD * RECORD;
            if (at < 0) {
                throw new IOException("the size of " + entry.getName() + " is damaged");
            }
        }
        byte[] trailer = bytes.copy(at, TRAILER_BYTES);
        if (bytes.defect() != null) {
            throw new IOException(bytes.defect());
        } else if (!Arrays.equals(trailer, new byte[trailer.length])) {
            throw new IOException("data follows a header of zeros at byte " + at);
        }
    }
}
