package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.block.lob.LobMapBlock;
import io.github.unrman.block.lob.UnreadableLob;
import java.util.Arrays;
import java.util.Objects;

/** A Jazzer target. The input is read as a column's value, as compressed content, and as a block of a LOB's map. */
public final class SecureFileFuzzer {
    private static final InflatingOutput OUTPUT = new InflatingOutput();

    private SecureFileFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        LobMapBlock map = new LobMapBlock(Block.of(Arrays.copyOf(input, 512), input.length % 2 == 0));
        map.furtherMaps();
        LobMapBlock.ENTRY_SIZES.forEach(size -> map.readings(size, extent -> extent.rdba() % 4 != 0));
        try {
            LobLocator locator = LobLocator.of(input, 0, input.length);
            if (!locator.isLocator()) {
                expand(
                        Block.of(input, true),
                        input.length < 13 ? 0 : Block.of(input, true).u16(11));
            } else if (locator.inode() instanceof Inode.Compressed compressed
                    && compressed.stored() instanceof Inode.InRow inRow) {
                expand(inRow.content(), compressed.length());
            }
        } catch (UnreadableLob expected) {
            // This is how the parsers say no.
        }
    }

    /** Never more than the stated length comes out, and if it ends well, no less. */
    private static void expand(Block stored, long length) {
        long[] written = {0};
        OUTPUT.start(length, (data, offset, count) -> written[0] = Objects.checkIndex(written[0] + count, length + 1));
        OUTPUT.write(stored.data(), stored.offset(), stored.size() / 2);
        OUTPUT.write(stored.data(), stored.offset() + stored.size() / 2, stored.size() - stored.size() / 2);
        OUTPUT.finish();
        if (written[0] != length) {
            throw new AssertionError(written[0] + " bytes for " + length);
        }
    }
}
