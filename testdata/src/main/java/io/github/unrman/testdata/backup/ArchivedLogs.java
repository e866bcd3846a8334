package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Writes archived logs as one set: one log after another, their blocks unchanged. */
final class ArchivedLogs {
    private ArchivedLogs() {}

    static Origin origin(Path log) throws IOException {
        try (BlockFile file = new BlockFile(log)) {
            // A redo block's own header is a word shorter than a datafile block's.
            ByteBuffer header = file.read(1);
            return Origin.of(file.format().allocate().put(Integer.BYTES, header, 0, header.capacity() - Integer.BYTES));
        }
    }

    static void write(Layout layout, List<Path> logs, SetWriter writer) throws IOException {
        boolean headerLast = layout.get(Axis.LOG_HEADER_LAST);
        List<Member> members = new ArrayList<>();
        for (Path log : logs) {
            try (BlockFile file = new BlockFile(log)) {
                BitSet blocks = new BitSet();
                blocks.set(headerLast ? 2 : 1, file.lastBlock() + 1);
                DirectoryEntry entry = DirectoryEntry.ofOtherFile(file.lastBlock());
                members.add(new FileMember(
                        log, file.format(), entry, blocks, headerLast ? StoredHeader.LAST : null, block -> {}));
            }
        }
        writer.writeSet(origin(logs.get(0)), members, 1, layout.get(Axis.PIECES_PER_SET));
    }
}
