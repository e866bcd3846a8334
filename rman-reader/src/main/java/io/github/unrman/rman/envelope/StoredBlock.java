package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.DatabaseHeader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one slot holds, as far as the block alone can tell. Source: the offsets within space and segment headers are
 * those of real datafiles of 11.2.
 *
 * @param tag for a redo block, its log sequence
 * @param computedChecksum not 0 if the address was changed and the checksum was not
 * @param relativeFile the relative file number that the block's body gives, or 0
 * @param spaceBlocks in a space header, the count of blocks in the file's header area; 1 if it is encrypted
 * @param header the first bytes of a file or log header
 */
public record StoredBlock(
        Kind kind,
        int type,
        long tag,
        int number,
        int computedChecksum,
        long scn,
        int relativeFile,
        int spaceBlocks,
        byte @Nullable [] header) {
    /** The computed checksum of a block that has no checksum. */
    public static final int UNCHECKED = -1;

    /** The number of a damaged block whose header is gone. */
    public static final int NO_NUMBER = -1;

    /** Every header field that we read lies within these bytes. Wrapped keys are thought to lie beyond. */
    public static final int HEADER_BYTES = 512;

    public enum Kind {
        ZERO,
        /** A datafile's block other than its header. */
        DATA,
        FILE_HEADER,
        REDO,
        /** A valid block that is no part of a datafile or log, or was never used. */
        OTHER,
        DAMAGED
    }

    private static final int LAST_KNOWN_TYPE = 0x45;
    private static final int FIRST_SECUREFILE_TYPE = 0x3C;
    private static final int SPACE_FILE = 20;
    private static final int SPACE_AREA = 44;
    private static final int FIRST_BITMAP_RANGE = 204;
    private static final int FIRST_ASSM_EXTENT = 280;
    private static final int NEAR = 1024;

    private static final byte[] ZEROS = new byte[BlockFormat.LARGEST];
    private static final StoredBlock ZERO = bare(Kind.ZERO);

    /** A slot of which nothing is known. */
    public static final StoredBlock LOST = bare(Kind.DAMAGED);

    /** A slot that is known to be part of the envelope, though it cannot prove itself. */
    public static final StoredBlock ENVELOPE =
            new StoredBlock(Kind.OTHER, BlockType.PIECE_HEADER, 0, 0, UNCHECKED, 0, 0, 0, null);

    public static StoredBlock of(Block block) {
        if (RedoBlock.isValid(block)) {
            int number = RedoBlock.number(block);
            byte[] header = number == 1 ? firstBytes(block) : null;
            return new StoredBlock(Kind.REDO, RedoBlock.TYPE, RedoBlock.sequence(block), number, 0, 0, 0, 0, header);
        }
        boolean framed = CacheHeader.isFramed(block);
        if (!framed && (isZero(block) || isOfEnvelope(block))) {
            return isZero(block) ? ZERO : ENVELOPE;
        }
        if (framed && isRenumberedHeader(block)) {
            return of(BlockRestorer.numberAsHeader(block.copy()));
        }
        int type = CacheHeader.type(block);
        long tag = LaneTag.of(block);
        int number = LaneTag.number(block);
        int computedChecksum = CacheHeader.hasChecksum(block) ? CacheHeader.computedChecksum(block) : UNCHECKED;
        if (!framed && !new BlockFormat(block.size(), block.bigEndian()).fits(block.u8(CacheHeader.FORMAT))) {
            // The address counts for something only if one end or the other looks like a block's.
            int tailType = BlockFormat.tailType(block);
            number = tailType == type ? number : NO_NUMBER;
        }
        boolean clear = !CacheHeader.isEncrypted(block);
        Kind kind = framed ? kindOf(block, tag, computedChecksum) : Kind.DAMAGED;
        return new StoredBlock(
                kind,
                type,
                tag,
                number,
                computedChecksum,
                CacheHeader.scn(block),
                kind == Kind.DATA && clear ? relativeFile(block, type, number) : 0,
                type == BlockType.SPACE_HEADER && number == 2 ? (clear ? block.i32(SPACE_AREA) : 1) : 0,
                kind == Kind.FILE_HEADER ? firstBytes(block) : null);
    }

    /** Whether a valid block may be a datafile's. One of an unknown type counts if redo has given it an SCN. */
    public static boolean mayBeOfDatafile(Block block) {
        int type = CacheHeader.type(block);
        boolean envelope = type >= BlockType.PIECE_HEADER && type <= BlockType.CONTROL_FILE;
        return !envelope && type != BlockType.NEVER_USED && (type <= LAST_KNOWN_TYPE || CacheHeader.scn(block) != 0);
    }

    /** Whether it is a sound piece header or directory block. Its checksum is proof enough, as it may have no tail. */
    static boolean isOfEnvelope(Block block) {
        int type = CacheHeader.type(block);
        boolean sized = CacheHeader.sizeOfFormat(block.u8(CacheHeader.FORMAT)) == block.size();
        return (type == BlockType.PIECE_HEADER || type == BlockType.PIECE_DIRECTORY)
                && (CacheHeader.defect(block) == null || (sized && CacheHeader.computedChecksum(block) == 0));
    }

    public static boolean isRenumberedHeader(Block block) {
        return LaneTag.number(block) != 1 && describesDatafile(block);
    }

    public static boolean describesDatafile(Block block) {
        return CacheHeader.type(block) == BlockType.FILE_HEADER
                && DatabaseHeader.read(block).blockSize() == block.size();
    }

    public static boolean isZero(Block block) {
        return Arrays.equals(block.data(), block.offset(), block.offset() + block.size(), ZEROS, 0, block.size());
    }

    /** Whether it has an SCN, and a type that datafiles are known to hold. */
    public boolean familiar() {
        return scn != 0
                && ((type > 1 && type <= BlockType.ASSM_LOB_DATA)
                        || (type >= FIRST_SECUREFILE_TYPE && type <= LAST_KNOWN_TYPE));
    }

    /** Whether this is the block of a datafile or log after another, and tells nothing new about its file. */
    public boolean continues(StoredBlock before) {
        return (kind == Kind.DATA || kind == Kind.REDO)
                && kind == before.kind
                && type == before.type
                && (kind == Kind.REDO || (scn != 0 && before.scn != 0))
                && tag == before.tag
                && computedChecksum == before.computedChecksum
                && number == before.number + 1
                && relativeFile == 0
                && spaceBlocks == 0
                && header == null;
    }

    public boolean isSound() {
        return kind != Kind.DAMAGED && kind != Kind.ZERO;
    }

    public boolean isSpaceMap() {
        return type == BlockType.SPACE_HEADER || type == BlockType.SPACE_BITMAP;
    }

    private static Kind kindOf(Block block, long tag, int computedChecksum) {
        if (!mayBeOfDatafile(block)) {
            return Kind.OTHER;
        }
        if (computedChecksum != UNCHECKED && !LaneTag.explains(tag, computedChecksum)) {
            return Kind.DAMAGED;
        }
        if (CacheHeader.type(block) == BlockType.FILE_HEADER) {
            return describesDatafile(block) ? Kind.FILE_HEADER : Kind.OTHER;
        }
        return Kind.DATA;
    }

    private static int relativeFile(Block block, int type, int number) {
        return switch (type) {
            case BlockType.SPACE_HEADER, BlockType.SPACE_BITMAP -> block.i32(SPACE_FILE);
            case BlockType.LEVEL_1_BITMAP -> fileOfNeighbour(block.i32(FIRST_BITMAP_RANGE), number);
            case BlockType.ASSM_SEGMENT_HEADER -> fileOfNeighbour(block.i32(FIRST_ASSM_EXTENT), number);
            default -> 0;
        };
    }

    /** A bitmap's first range, and a segment's first extent, start at the block itself or just before. */
    private static int fileOfNeighbour(int rdba, int number) {
        int file = rdba >>> LaneTag.NUMBER_BITS;
        int distance = number - (rdba - (file << LaneTag.NUMBER_BITS));
        if (distance < 0 || distance >= NEAR || rdba == 0) {
            return 0;
        }
        return file == 0 ? 1 << (Integer.SIZE - LaneTag.NUMBER_BITS) : file;
    }

    private static byte[] firstBytes(Block block) {
        return block.slice(0, HEADER_BYTES).copy().data();
    }

    private static StoredBlock bare(Kind kind) {
        return new StoredBlock(kind, 0, 0, NO_NUMBER, UNCHECKED, 0, 0, 0, null);
    }
}
