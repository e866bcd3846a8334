package io.github.unrman.testdata.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** A block on disk, for a test to look at or change. */
public record WrittenBlock(Datafile file, int number) {
    public int address() {
        return file.address(number);
    }

    /** The block's bytes, in the file's byte order. */
    public ByteBuffer read() {
        byte[] bytes = new byte[file.format().size()];
        try (RandomAccessFile in = new RandomAccessFile(file.path().toFile(), "r")) {
            in.seek((long) number * bytes.length);
            in.readFully(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ByteBuffer.wrap(bytes).order(file.format().order());
    }

    /** Changes the block in place, then makes its tail and checksum right again. */
    public void edit(Consumer<ByteBuffer> change) {
        damage(change.andThen(block -> file.format().seal(block.clear())));
    }

    /** Changes the block in place and leaves its tail and checksum as they were. */
    public void damage(Consumer<ByteBuffer> change) {
        ByteBuffer block = read();
        change.accept(block);
        try (RandomAccessFile out = new RandomAccessFile(file.path().toFile(), "rw")) {
            byte[] bytes = new byte[block.capacity()];
            block.clear().get(bytes);
            out.seek((long) number * bytes.length);
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
