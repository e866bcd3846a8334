package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chosen blocks of a file on disk in rising order, and its header if that is wanted. */
final class FileMember implements Member {
    private final Path path;
    private final DirectoryEntry entry;
    private final BitSet blocks;
    private final @Nullable StoredHeader header;
    private final ByteBuffer block;
    private final Consumer<ByteBuffer> marker;
    private @Nullable BlockFile file;
    private int remaining;
    private int previous;

    FileMember(
            Path path,
            BlockFormat format,
            DirectoryEntry entry,
            BitSet blocks,
            @Nullable StoredHeader header,
            Consumer<ByteBuffer> marker) {
        this.path = path;
        this.entry = entry;
        this.blocks = blocks;
        this.marker = marker;
        this.header = header;
        block = format.allocate();
        remaining = blocks.cardinality() + (header == null ? 0 : 1);
    }

    @Override
    public DirectoryEntry entry() {
        return entry;
    }

    @Override
    public int remaining() {
        return remaining;
    }

    @Override
    public ByteBuffer next() throws IOException {
        boolean first = file == null;
        if (file == null) {
            file = new BlockFile(path);
        }
        if (header != null && (header.first() ? first : remaining == 1)) {
            header.renumber(file.read(Datafile.HEADER_BLOCK, block));
        } else {
            previous = blocks.nextSetBit(previous + 1);
            file.read(previous, block);
        }
        marker.accept(block);
        remaining--;
        return block;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
