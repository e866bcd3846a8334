package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.FileHeader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a file says it is. Source: for a piece's header, ixora.com.au's list of block types and lfree's
 * dumps of 11.2 pieces.
 *
 * @param slot the header's slot: 1 after a block 0, otherwise 0
 * @param declaredSlots the file's length by its block 0, or 0
 * @param header block 1 without its trailing zeros and tail, or zeros
 */
public record FileStart(Kind kind, BlockFormat format, int slot, long declaredSlots, byte[] header) {
    public enum Kind {
        DATAFILE,
        PIECE,
        LOG,
        CONTROL_FILE,
        TEMP_FILE,
        /** Some other file that Oracle wrote, such as a flashback log or a change tracking file. */
        OTHER,
        /** It has Oracle's blocks, but no sound header. */
        HEADLESS,
        FOREIGN
    }

    static final int OWN_SIZE = 44;
    private static final int TEMP_FILE_TYPE = 6;

    static FileStart without(Kind kind, BlockFormat format) {
        return new FileStart(kind, format, 0, 0, new byte[StoredBlock.HEADER_BYTES]);
    }

    /** The head that the first two slots prove, or null. */
    static @Nullable FileStart find(byte[] start) {
        for (int slot = 0; slot < 2; slot++) {
            for (BlockFormat format : BlockFormat.all()) {
                if ((slot + 1) * format.size() > start.length) {
                    continue;
                }
                Block block = format.at(start, slot * format.size());
                Kind kind = format.fits(block.u8(CacheHeader.FORMAT)) ? kindOf(block) : null;
                if (kind != null) {
                    long following = slot == 0 ? 0 : BlockZero.blocks(format.at(start, 0));
                    return new FileStart(kind, format, slot, following == 0 ? 0 : following + 1, trimmed(block));
                }
            }
        }
        return null;
    }

    public Block block() {
        return Block.of(header, format.bigEndian());
    }

    /** Whether block 0 gives a length, or the header has this one where a datafile's has its size. */
    public boolean statesLength(long slots) {
        return declaredSlots > 0 || block().u32(OWN_SIZE) == slots - slot;
    }

    public DatabaseHeader database() {
        return DatabaseHeader.read(block());
    }

    private static @Nullable Kind kindOf(Block block) {
        if (RedoBlock.isValid(block)) {
            return RedoBlock.number(block) == 1 ? Kind.LOG : null;
        }
        if (CacheHeader.defect(block) != null) {
            return CacheHeader.type(block) == BlockType.PIECE_HEADER
                            && StoredBlock.isOfEnvelope(block)
                            && isInItsByteOrder(block)
                    ? Kind.PIECE
                    : null;
        }
        return switch (CacheHeader.type(block)) {
            case BlockType.PIECE_HEADER -> Kind.PIECE;
            case BlockType.CONTROL_FILE -> Kind.CONTROL_FILE;
            case BlockType.FILE_HEADER -> kindOfFile(block);
            default -> null;
        };
    }

    /** Without a tail the block size shows the byte order, or else COMPATIBLE, whose top byte is the release. */
    private static boolean isInItsByteOrder(Block header) {
        DatabaseHeader fields = DatabaseHeader.read(header);
        return fields.blockSize() == header.size()
                || (Integer.reverseBytes(fields.blockSize()) != header.size()
                        && fields.compatible() >>> 24 > (fields.compatible() & 0xFF));
    }

    private static @Nullable Kind kindOfFile(Block block) {
        FileHeader file = FileHeader.read(block);
        if (file.database().fileType() == TEMP_FILE_TYPE) {
            return Kind.TEMP_FILE;
        }
        return file.blockSize() == block.size() && LaneTag.number(block) == 1 ? Kind.DATAFILE : null;
    }

    private static byte[] trimmed(Block block) {
        int body = block.size() - CacheHeader.TAIL_SIZE;
        int end = body;
        while (end > StoredBlock.HEADER_BYTES && block.data()[block.offset() + end - 1] == 0) {
            end--;
        }
        byte[] bytes = block.slice(0, end).copy().data();
        return Arrays.copyOf(bytes, Math.max(StoredBlock.HEADER_BYTES, Math.min(body, end + Integer.BYTES)));
    }
}
