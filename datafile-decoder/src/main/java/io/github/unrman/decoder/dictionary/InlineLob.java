package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Block;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The content of a LOB that lies within its locator. */
final class InlineLob {
    private InlineLob() {}

    /** Null unless this is a BasicFile with its data in the row. */
    static byte @Nullable [] content(byte[] locator) {
        Block bytes = Block.of(locator, true);
        int start = 36;
        boolean inline = locator.length >= start
                && (bytes.u8(7) & 0x80) == 0
                && (bytes.u8(22) & 0x08) != 0
                && bytes.u16(28) == locator.length - start;
        return inline ? Arrays.copyOfRange(locator, start, locator.length) : null;
    }
}
