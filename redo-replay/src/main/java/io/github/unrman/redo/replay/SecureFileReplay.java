package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.undo.Fields;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Fills a SecureFile page that is written through the cache (26.2). Source: OpenLogReplicator. Only appending is
 * applied, since the page's count of used bytes proves it, and no committed value can change by it.
 */
final class SecureFileReplay {
    private static final int REDO = 0;
    private static final int INFO = 0x01;
    private static final int LOAD_HEADER = 0x04;
    private static final int FILL = 0x06;
    private static final int SUPPLEMENT = 0x09;

    private static final int HEADER_SIZE = 56;
    private static final int HEADER = LobPage.SECURE_CONTENT - HEADER_SIZE;
    private static final int USED = HEADER + 52;
    private static final int FILL_OFFSET = 2;
    private static final int FILL_SIZE = 4;
    private static final int FILL_LENGTH = 6;
    private static final int FILL_BYTES = 8;

    private final Block headers;
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    /** Offsets count from the content or from its header. The first fill shows which. */
    private int origin = -1;

    SecureFileReplay(Block start) {
        Expect.that(
                TransactionHeader.is(LobPage.SECURE_FILE_KIND, start),
                "it is not a SecureFile's block, by its type",
                CacheHeader.type(start));
        headers = start.slice(0, LobPage.SECURE_CONTENT).copy();
        append(start.slice(LobPage.SECURE_CONTENT, start.u16(USED)));
    }

    void apply(List<Block> fields) {
        if (Fields.require(fields, 1).u8(0) != REDO) {
            throw new MalformedBlock("a SecureFile page that is rolled back is not understood");
        }
        for (Block part : fields.subList(2, fields.size())) {
            switch (part.u8(0)) {
                case LOAD_HEADER ->
                    headers.buffer()
                            .put(HEADER, part.slice(0, HEADER_SIZE).copy().data());
                case FILL -> fill(part);
                case INFO, SUPPLEMENT -> {}
                default ->
                    throw new MalformedBlock("a change to a SecureFile's map or to part of a page is not understood");
            }
        }
    }

    ByteBuffer block() {
        Expect.that(
                headers.u16(USED) == content.size(),
                "the bytes written to a SecureFile page do not add up to its count",
                content.size());
        return headers.allocate(LobPage.SECURE_CONTENT + content.size() + CacheHeader.TAIL_SIZE)
                .put(headers.data())
                .put(content.toByteArray());
    }

    private void fill(Block part) {
        int offset = part.u16(FILL_OFFSET) - content.size();
        origin = origin < 0 && (offset == 0 || offset == HEADER_SIZE) ? offset : origin;
        if (origin < 0 || offset != origin || part.u16(FILL_SIZE) != part.u16(FILL_LENGTH)) {
            throw new MalformedBlock("a SecureFile page that is changed in place is not understood");
        }
        append(part.slice(FILL_BYTES, part.u16(FILL_LENGTH)));
    }

    private void append(Block bytes) {
        content.write(bytes.data(), bytes.offset(), bytes.size());
    }
}
