package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.io.Bytes;
import org.jspecify.annotations.Nullable;

/** Looks for Oracle's blocks in a file that has no sound header. */
final class HeadlessSearch {
    private static final int SAMPLE_BYTES = 4 * BlockFormat.LARGEST;
    private static final int SAMPLES = 16;
    private static final int THOROUGH_SAMPLES = 64;

    private HeadlessSearch() {}

    /**
     * The format of the blocks in samples spread over the file, or null if they have none.
     *
     * @param thorough whether to take more samples, as salvage does
     */
    static @Nullable BlockFormat format(Bytes bytes, long size, boolean thorough) {
        long samples = (size + SAMPLE_BYTES - 1) / SAMPLE_BYTES;
        long step = Math.max(1, samples / (thorough ? THOROUGH_SAMPLES : SAMPLES));
        for (long sample = (samples - 1) % step; sample < samples; sample += step) {
            byte[] data = bytes.copy(sample * SAMPLE_BYTES, SAMPLE_BYTES);
            for (BlockFormat format : BlockFormat.all()) {
                if (holdsBlock(data, format)) {
                    return format;
                }
            }
        }
        return null;
    }

    private static boolean holdsBlock(byte[] data, BlockFormat format) {
        for (int offset = 0; offset + format.size() <= data.length; offset += format.size()) {
            Block block = format.at(data, offset);
            boolean sized = CacheHeader.sizeOfFormat(block.u8(CacheHeader.FORMAT)) == format.size();
            if (sized && CacheHeader.type(block) != BlockType.NEVER_USED && CacheHeader.isFramed(block)) {
                return true;
            }
        }
        return false;
    }
}
