package io.github.unrman.testdata.backup;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** One file of a set, as the blocks that it has still to store. */
interface Member extends Closeable {
    DirectoryEntry entry();

    int remaining();

    /** The next block, as stored. It is good until the next call. */
    ByteBuffer next() throws IOException;

    @Override
    default void close() throws IOException {}
}
