package io.github.unrman.testdata.backup;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A piece being written: header and directory at once, the body as it comes, padding and trailer on closing. */
final class PieceFile extends OutputStream {
    private static final int BUFFER_BYTES = 256 * 1024;

    private final Layout layout;
    private final Envelope envelope;
    private final BlockFormat format;
    private final FileChannel channel;
    private final OutputStream out;
    private long bytesAfterBlockZero;
    private boolean endsSet;

    PieceFile(Path path, Layout layout, SetId set, int number, List<DirectoryEntry> entries) throws IOException {
        this.layout = layout;
        envelope = new Envelope(layout, set);
        format = set.origin().format();
        channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        channel.position(layout.get(Axis.BLOCK_ZERO) ? format.size() : 0);
        out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        BlockFormat.write(envelope.header(number), this);
        for (ByteBuffer block : envelope.directory(entries)) {
            BlockFormat.write(block, this);
        }
    }

    void markAsLastOfSet() {
        endsSet = true;
    }

    BlockFormat format() {
        return format;
    }

    /** An empty block with the address of the piece's next. */
    ByteBuffer nextBlock(int type) {
        return envelope.newBlock(type, blocks() + 1);
    }

    private int blocks() {
        return (int) (bytesAfterBlockZero / format.size());
    }

    @Override
    public void write(int value) throws IOException {
        out.write(value);
        bytesAfterBlockZero++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        bytesAfterBlockZero += length;
    }

    @Override
    public void close() throws IOException {
        if (!channel.isOpen()) {
            return;
        }
        try (out) {
            write(new byte[Math.floorMod(-bytesAfterBlockZero, format.size())]);
            for (int left = layout.get(Axis.TRAILING_BLOCKS); left > 0; left--) {
                BlockFormat.write(envelope.trailer(blocks() + 1, endsSet), this);
            }
            if (layout.get(Axis.BLOCK_ZERO)) {
                channel.write(format.blockZero(blocks()), 0);
            }
        }
    }
}
