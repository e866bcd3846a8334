package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;

/** What a block holds between its cache header and its tail. */
@FunctionalInterface
public interface BlockBody {
    /** Fills a zeroed block. The same SCN must give the same bytes: that is how an unchanged block is known. */
    void fill(ByteBuffer block, long scn);
}
