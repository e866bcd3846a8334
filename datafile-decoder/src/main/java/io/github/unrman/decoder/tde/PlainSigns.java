package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.undo.UndoBlock;
import java.nio.ByteBuffer;
import java.util.List;

/** What tells bytes that were decrypted rightly from noise. */
final class PlainSigns {
    private static final int CLEANOUT_SCN = 28;
    private static final int HEADERS_END = 256;
    private static final int DEVIATIONS = 8;

    /** A transaction table fits in one block. */
    private static final int MAX_UNDO_SLOTS = 1024;

    private PlainSigns() {}

    static int zeros(Block block, int at, int length) {
        int count = 0;
        for (int i = at; i < at + length; i++) {
            count += block.u8(i) == 0 ? 1 : 0;
        }
        return count;
    }

    /** Noise has so many zeros in one unit of AES in 35 billion, and in one of 3DES in 60 million. */
    static boolean isSparse(Block block, int at, int unit) {
        return zeros(block, at, unit) >= (unit == 16 ? 6 : 4);
    }

    /** Whether far more pairs of bytes are equal than in noise, as they are in text, numbers and zeros. */
    static boolean repeatsBytes(List<ByteBuffer> samples) {
        int[] counts = new int[256];
        int total = 0;
        int pairs = 0;
        for (ByteBuffer sample : samples) {
            for (int at = 0; at < sample.limit(); at++, total++) {
                pairs += counts[sample.get(at) & 0xFF]++;
            }
        }
        double inNoise = total * (total - 1) / 2.0 / counts.length;
        return pairs > inNoise + DEVIATIONS * (1 + Math.sqrt(inNoise));
    }

    /** Whether a unit came out right after one that is not all zeros. Over zeros alone, CFB and OFB are the same. */
    static boolean showsFeedback(Block body, CfbKey key) {
        int unit = key.algorithm.unit;
        for (int at = CfbKey.START + unit; at + 2 * unit <= key.endOfUnits(body); at += unit) {
            if (isSparse(body, at, unit) && zeros(body, at, unit) < unit && isSparse(body, at + unit, unit)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the first unit came out right, which takes the right IV. */
    static boolean hasHead(Block plain, int unit) {
        return switch (CacheHeader.type(plain)) {
            // With 3DES the head is only the transaction's id, whose three numbers are mostly small.
            case BlockType.UNDO -> isUndo(plain) && (unit == 16 || isSparse(plain, CfbKey.START, unit));
            case BlockType.DATA -> hasDataHead(plain) || isSparse(plain, CfbKey.START, unit);
            // The object's id is followed by the LOB's, which starts with the number of an instance.
            case BlockType.ASSM_LOB_DATA, BlockType.MSSM_LOB_DATA ->
                zeros(plain, CfbKey.START + 4, 3) == 3 || isSparse(plain, CfbKey.START, unit);
            default -> isSparse(plain, CfbKey.START, unit);
        };
    }

    /** Whether anything near the start came out right, which takes the right key. */
    static boolean hasHeaders(Block plain, int unit) {
        if (CacheHeader.type(plain) == BlockType.UNDO) {
            return isUndo(plain);
        }
        boolean found = hasHead(plain, unit);
        for (int at = CfbKey.START + unit; at < HEADERS_END && !found; at += unit) {
            found = isSparse(plain, at, unit);
        }
        return found;
    }

    /** Whether a data block's directories add up. A SecureFile's page has none. */
    static boolean addsUp(Block plain) {
        try {
            if (TransactionHeader.is(TransactionHeader.TABLE, plain)) {
                DataHeader.read(plain).pieceOffsets();
            } else if (TransactionHeader.is(TransactionHeader.INDEX, plain)) {
                IndexBlock.read(plain);
            }
            return hasDataHead(plain);
        } catch (MalformedBlock e) {
            return false;
        }
    }

    /** Whether an undo block's first record starts with a list of fields. This needs no IV. */
    static boolean hasUndoRecord(Block body) {
        int start = CacheHeader.SIZE + body.u16(UndoBlock.INDEX + 2);
        int room = body.size() - CacheHeader.TAIL_SIZE - start;
        return room > 2 && body.u16(start) > 2 && body.u16(start) % 2 == 0 && body.u16(start) < room;
    }

    private static boolean hasDataHead(Block plain) {
        int kind = plain.u8(TransactionHeader.KIND);
        return (kind == TransactionHeader.TABLE || kind == TransactionHeader.INDEX || kind == LobPage.SECURE_FILE_KIND)
                && plain.u8(TransactionHeader.KIND + 1) == 0
                && Scn.read(plain, CLEANOUT_SCN) <= CacheHeader.scn(plain);
    }

    /** Its records lie one below the other, from the block's end. */
    private static boolean isUndo(Block plain) {
        boolean fits = plain.u16(UndoBlock.INDEX) == plain.size() - CacheHeader.SIZE - CacheHeader.TAIL_SIZE
                && plain.u16(UndoBlock.XID + 2) < MAX_UNDO_SLOTS;
        for (int number = 1; fits && number <= plain.u8(UndoBlock.RECORD_COUNT); number++) {
            fits = plain.u16(UndoBlock.INDEX + 2 * number) <= plain.u16(UndoBlock.INDEX + 2 * (number - 1));
        }
        return fits;
    }
}
