package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.LobPage;

/** Takes the content of a LOB, piece by piece. */
interface LobOutput {
    /** Comes before the first piece, so that what cannot be taken is not read. */
    default void expect(long bytes) {}

    void write(byte[] data, int offset, int length);

    /** Takes the used start of a page. */
    default void write(LobPage page, int length) {
        write(page.content().data(), page.content().offset(), length);
    }
}
