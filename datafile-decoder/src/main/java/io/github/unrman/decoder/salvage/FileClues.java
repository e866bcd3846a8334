package io.github.unrman.decoder.salvage;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSearch;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.decoder.segment.Census;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the blocks of a file with no header tell about it. */
final class FileClues implements BlockSearch {
    private static final String BOOTSTRAP_TEXT = "CREATE CLUSTER C_OBJ#(";
    private static final int BLOCK_BITS = 22;
    private static final int BIGFILE = 1024;

    private final Map<Integer, Long> segmentHeaders = new HashMap<>();
    private int relativeNumber;
    private long bootstrapBlock;
    private int bootstrapId;

    static FileClues gather(BlockSource blocks, Datafile file) {
        FileClues clues = new FileClues();
        blocks.scanAll(Census.wholeFiles(List.of(file)), clues);
        return clues;
    }

    /** From an extent map, whose addresses RMAN leaves alone; or 0. */
    int relativeNumber() {
        return relativeNumber;
    }

    /** The block of bootstrap$'s segment header, or one before its rows if that is lost too; 0 if it is not here. */
    long bootstrapHeader() {
        return bootstrapBlock == 0 ? 0 : segmentHeaders.getOrDefault(bootstrapId, bootstrapBlock - 1);
    }

    @Override
    public void look(Datafile file, long number, Block block) {
        if (SegmentHeader.is(block)) {
            noteHeader(number, SegmentHeader.read(block));
        } else if (bootstrapBlock == 0 && TransactionHeader.is(TransactionHeader.TABLE, block) && isBootstrap(block)) {
            bootstrapBlock = number;
            bootstrapId = TransactionHeader.dataObjectId(block);
        }
    }

    private void noteHeader(long number, SegmentHeader header) {
        segmentHeaders.put(header.dataObjectId(), number);
        if (relativeNumber == 0 && !header.map().extents().isEmpty()) {
            int first = header.map().extents().get(0).rdba();
            boolean wholeAddressIsBlock = Math.abs(Integer.toUnsignedLong(first) - number) < 1 << (BLOCK_BITS - 1);
            relativeNumber = wholeAddressIsBlock ? BIGFILE : first >>> BLOCK_BITS;
        }
    }

    /** A row of three columns whose last is the statement that creates the first cluster. */
    private static boolean isBootstrap(Block block) {
        for (int[] slots : DataHeader.read(block).pieceOffsets()) {
            for (int piece : slots) {
                if (piece != DataHeader.FREE
                        && block.u8(piece) == RowPiece.WHOLE_ROW
                        && block.u8(piece + RowPiece.COLUMN_COUNT) == 3) {
                    Block text = PieceContent.read(block, piece).columns().get(2);
                    if (text != null
                            && text.text(0, Math.min(text.size(), BOOTSTRAP_TEXT.length()))
                                    .equals(BOOTSTRAP_TEXT)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
