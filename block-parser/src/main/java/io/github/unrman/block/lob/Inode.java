package io.github.unrman.block.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.space.Extent;
import java.util.List;

/** Where the content of a LOB is. */
public sealed interface Inode {
    /** Within the locator. */
    record InRow(Block content) implements Inode {}

    /**
     * In the pages of a BasicFile.
     *
     * @param remainder the bytes in a last page that is not full
     * @param version grows with each change of the LOB
     * @param addresses of the first chunks, four bytes each; the LOB index has the rest
     */
    record Chunks(long fullPages, int remainder, long version, Block addresses) implements Inode {
        public long pages() {
            return fullPages + (remainder > 0 ? 1 : 0);
        }
    }

    /** In the pages of a SecureFile. */
    record Extents(long length, List<Extent> extents) implements Inode {}

    /** In the pages of a SecureFile that a LOB header block lists. */
    record HeaderBlock(long length, int rdba) implements Inode {}

    /**
     * In a SecureFile of COMPRESS MEDIUM or HIGH.
     *
     * @param length after expansion
     */
    record Compressed(long length, Inode stored) implements Inode {}
}
