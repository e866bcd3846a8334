package io.github.unrman.testdata.backup;

import io.github.unrman.testdata.backup.codec.BatchingStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/** Cuts a stream into blocks that each have a header and perhaps a tail. */
final class Carriers extends BatchingStream {
    private final PieceFile piece;
    private final int type;
    private final boolean tail;
    private final byte[] afterCacheHeader;

    Carriers(PieceFile piece, Layout layout, int headerBytes) {
        super(
                piece,
                piece.format().size() - headerBytes - (layout.get(Axis.CARRIER_TAIL) ? BlockFormat.TAIL_BYTES : 0));
        this.piece = piece;
        type = layout.get(Axis.CARRIER_TYPE);
        tail = layout.get(Axis.CARRIER_TAIL);
        afterCacheHeader = new byte[headerBytes - BlockFormat.CACHE_HEADER_BYTES];
        RandomGenerator random = layout.random("carrier header");
        if (random.nextBoolean()) {
            random.nextBytes(afterCacheHeader);
        }
    }

    @Override
    protected void writeBatch(byte[] payload, int length) throws IOException {
        ByteBuffer block = piece.nextBlock(type)
                .put(BlockFormat.CACHE_HEADER_BYTES, afterCacheHeader)
                .put(BlockFormat.CACHE_HEADER_BYTES + afterCacheHeader.length, payload, 0, length);
        BlockFormat.write(tail ? BlockFormat.sealed(block) : BlockFormat.withChecksum(block), piece);
    }
}
