package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chosen blocks of a file on disk in rising order, and then, if it is wanted there, the header. */
final class FileMember implements Member {
    private final Path path;
    private final DirectoryEntry entry;
    private final BitSet blocks;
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
            boolean headerLast,
            Consumer<ByteBuffer> marker) {
        this.path = path;
        this.entry = entry;
        this.blocks = blocks;
        this.marker = marker;
        block = format.allocate();
        remaining = blocks.cardinality() + (headerLast ? 1 : 0);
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
        if (file == null) {
            file = new BlockFile(path);
        }
        previous = blocks.nextSetBit(previous + 1);
        marker.accept(file.read(previous < 0 ? Datafile.HEADER_BLOCK : previous, block));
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
