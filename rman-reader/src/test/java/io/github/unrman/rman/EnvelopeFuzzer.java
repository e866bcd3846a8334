package io.github.unrman.rman;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Jazzer target. The first byte picks one of some small pieces, and the rest is a list of bytes to change in it, with
 * the checksums of their blocks repaired. Anything but blocks or a refusal is a finding.
 */
public final class EnvelopeFuzzer {
    private static final int BLOCK_SIZE = 2048;
    private static final int EDIT_SIZE = 4;
    private static final List<byte[]> PIECES = write();

    private EnvelopeFuzzer() {}

    private record Piece(byte[] bytes) implements Source {
        @Override
        public String name() {
            return "piece";
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public String identity() {
            return name();
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) {
            System.arraycopy(bytes, Math.toIntExact(position), into, offset, length);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) {
            return;
        }
        byte[] bytes = PIECES.get((input[0] & 0xFF) % PIECES.size()).clone();
        for (ByteBuffer edits = ByteBuffer.wrap(input, 1, input.length - 1); edits.remaining() >= EDIT_SIZE; ) {
            int block = (edits.get() & 0xFF) % (bytes.length / BLOCK_SIZE) * BLOCK_SIZE;
            int offset = edits.getChar() % BLOCK_SIZE;
            byte change = edits.get();
            bytes[block + offset] ^= change;
            bytes[block + CacheHeader.CHECKSUM + offset % 2] ^= input.length % 2 == 0 ? change : 0;
        }
        Source piece = new Piece(bytes);
        try {
            Backups backups = new Backups(List.of(piece), 1);
            backups.inventory();
            backups.open(new Selection(null, null, null, null, input[0] < 0)).verify(count -> {}, null);
        } catch (Refusal expected) {
            Probe.of(piece, 1);
        }
    }

    private static List<byte[]> write() {
        try {
            Path folder = Files.createTempDirectory(Path.of(""), "pieces");
            Database db = new Database("ORCL");
            Tablespace small =
                    db.tablespace("SMALL").blockSize(BLOCK_SIZE).addFile().uniformExtents(4);
            db.table("APP.T", "N NUMBER, S VARCHAR2(99)").in(small).rows(1500, i -> new Object[] {i, "s" + i * i});
            List<Path> files = db.write(folder.resolve("files")).paths(small);
            List<byte[]> pieces = new ArrayList<>();
            for (int seed = 0; seed < 24; seed++) {
                Layout layout = Layout.any(seed).with(Axis.FILES_PER_SET, 2).with(Axis.PIECES_PER_SET, 1);
                pieces.add(Files.readAllBytes(Backup.of(layout)
                        .datafiles(files)
                        .writeTo(folder.resolve("" + seed))
                        .paths()
                        .get(0)));
            }
            return pieces;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
