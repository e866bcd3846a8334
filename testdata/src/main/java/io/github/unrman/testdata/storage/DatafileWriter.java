package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockBody;
import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Writes one datafile. Over an earlier generation of it, only the blocks that differ are replaced. */
final class DatafileWriter {
    private static final int ENCRYPTED = 0x10;
    /** Unused blocks before the first extent are formatted up to here; the rest of them is a hole. */
    private static final int MOST_LEADING_BLOCKS = 1024;

    private final Datafile file;
    private final SpaceLayout layout;
    private final SpaceBitmap bitmap;
    private final FileChannel channel;
    private final BitSet written = new BitSet();
    private final int earlierEnd;
    private final long oldestScn;
    private int nextFree;

    DatafileWriter(Datafile file, SpaceLayout layout, @Nullable DatafileWriter earlier) {
        this.file = file;
        this.layout = layout;
        bitmap = new SpaceBitmap(file, layout.unit());
        long checkpoint = file.checkpoint().scn();
        nextFree = earlier == null ? bitmap.align(layout.firstBlock()) : earlier.nextFree;
        earlierEnd = earlier == null ? 0 : nextFree + 1;
        oldestScn = 1
                + (earlier == null
                        ? Math.max(file.creation().scn(), checkpoint - Math.min(checkpoint / 4, 1_000_000))
                        : earlier.file.checkpoint().scn());
        try {
            if (earlier != null) {
                Files.copy(earlier.file.path(), file.path());
            }
            StandardOpenOption mode = earlier == null ? StandardOpenOption.CREATE_NEW : StandardOpenOption.READ;
            channel = FileChannel.open(file.path(), mode, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Datafile file() {
        return file;
    }

    /** The file's size without block 0. As in real files, one block follows the last extent. */
    int blocks() {
        return nextFree;
    }

    /** Finds room for an extent, and returns its first block. */
    int extend(int blocks) {
        nextFree += blocks;
        return nextFree - blocks;
    }

    void markAllocated(int first, int blocks) {
        bitmap.allocate(first, blocks);
    }

    /** Writes a block with an SCN at or before the checkpoint. */
    void put(int number, int type, BlockBody body) {
        long checkpoint = file.checkpoint().scn();
        if (number < earlierEnd) {
            ByteBuffer earlier = read(number);
            long scn = BlockFormat.scnOf(earlier);
            if (scn <= checkpoint && earlier.equals(build(number, type, scn, body))) {
                return;
            }
        }
        if (oldestScn > checkpoint) {
            throw new IllegalStateException(file.path() + " changes, but its checkpoint does not advance");
        }
        write(number, build(number, type, layout.random(number).nextLong(oldestScn, checkpoint + 1), body));
    }

    /** Writes a block that changed after the checkpoint. */
    void putNewer(int number, int type, BlockBody body) {
        write(number, build(number, type, file.checkpoint().scn() + 2 + number % 100, body));
    }

    void finish() {
        BlockFormat format = file.format();
        bitmap.write(this, blocks());
        write(0, format.blockZero(blocks()));
        write(1, format.build(BlockType.FILE_HEADER, file.address(1), 0, (b, scn) -> file.writeHeader(b, blocks())));
        for (int number = earlierEnd; number <= blocks(); number++) {
            if (!written.get(number) && (number < MOST_LEADING_BLOCKS || number >= layout.firstBlock())) {
                write(number, format.neverUsed(number));
            }
        }
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ByteBuffer build(int number, int type, long scn, BlockBody body) {
        ByteBuffer block = file.format().build(type, file.address(number), scn, body);
        if (layout.encrypted() && number >= bitmap.firstBlock()) {
            byte[] ciphertext = new byte[block.capacity() - BlockFormat.HEADER_BYTES];
            layout.random(block.hashCode()).nextBytes(ciphertext);
            block.put(BlockFormat.HEADER_BYTES, ciphertext);
            block.put(BlockFormat.FLAGS, (byte) (block.get(BlockFormat.FLAGS) | ENCRYPTED));
            file.format().seal(block);
        }
        return block;
    }

    private ByteBuffer read(int number) {
        return file.block(number).read();
    }

    private void write(int number, ByteBuffer block) {
        written.set(number);
        try {
            while (block.hasRemaining()) {
                channel.write(block, (long) number * block.capacity() + block.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
