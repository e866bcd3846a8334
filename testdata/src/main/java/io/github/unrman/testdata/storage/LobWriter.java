package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.IndexBlock;
import io.github.unrman.testdata.block.LobLocator;
import io.github.unrman.testdata.value.LobStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Stores the LOBs of one column of one table or partition. */
public abstract class LobWriter {
    /** The most that a row holds of a LOB's content. */
    static final int MOST_IN_ROW = 3964;

    private static final IndexBlock.Shape INDEX = new IndexBlock.Shape(0x80, 2, 32);

    final Segment segment;
    final IndexWriter index;
    private final LobLocator locator;
    private long serial;

    LobWriter(Segment segment, Segment indexSegment, LobLocator locator) {
        this.segment = segment;
        this.locator = locator;
        index = new IndexWriter(indexSegment, INDEX, true);
        // Ids rise, so that index entries come in key order.
        serial = (long) (segment.objectId() & 0x7FFFFF) << 24;
    }

    /** Stores a LOB, and returns the column's value. */
    public byte[] store(LobStream lob) {
        byte[] id = LobLocator.id(++serial);
        try (InputStream content = lob.content().get()) {
            return locator.with(id, store(id, lob.length(), content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void finish() {
        index.finish();
        segment.finish();
    }

    /** Returns the inode that the row holds. */
    abstract byte[] store(byte[] id, long length, InputStream content) throws IOException;
}
