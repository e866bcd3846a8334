package io.github.unrman.decoder.probe;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.block.undo.UndoBlock;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.model.probe.Findings;
import java.util.List;
import java.util.stream.IntStream;

/** Reports where transaction tables were found, and the forms of undo records. */
public record UndoProbe(Findings found) {
    private static final int LENGTHS_SHOWN = 8;
    private static final int MAGIC = 32;
    private static final int AREA_SIZE = 36;
    private static final int SLOTS = 104;

    /** The lengths of the first fields of an undo record or redo change. */
    public static String lengths(List<Block> fields) {
        return fields.size() + " fields "
                + fields.stream().limit(LENGTHS_SHOWN).map(Block::size).toList();
    }

    void block(Block block) {
        int type = CacheHeader.type(block);
        if (type == BlockType.UNDO_SEGMENT_HEADER || type == BlockType.ROLLBACK_SEGMENT_HEADER) {
            header(block);
        } else if (type == BlockType.UNDO) {
            UndoBlock undo = UndoBlock.read(block);
            for (int i = 1; i <= undo.recordCount(); i++) {
                int number = i;
                found.check("an undo record can be read", () -> record(undo.record(number)));
            }
        }
    }

    private void header(Block block) {
        String kind = BlockProbe.hex(CacheHeader.type(block)) + " of " + block.size() + " bytes";
        TransactionTable table =
                found.attempt("an undo header has one sound transaction table", () -> TransactionTable.read(block));
        if (table != null) {
            found.count(
                    "transaction tables",
                    kind + ": at " + table.area() + ", magic 0x"
                            + Integer.toHexString(block.u16(table.area() + MAGIC)));
        } else {
            List<Integer> candidates = IntStream.iterate(0, at -> at + SLOTS < block.size(), at -> at + Integer.BYTES)
                    .filter(at -> block.u16(at + AREA_SIZE) == SLOTS)
                    .limit(LENGTHS_SHOWN)
                    .boxed()
                    .toList();
            found.count("headers with no sound table: the places that state a table's size", kind + ": " + candidates);
        }
    }

    private void record(UndoRecord record) {
        String operation = Operation.name(record.operation());
        if (record.has(UndoRecord.SPLIT_HEAD | UndoRecord.SPLIT_MIDDLE | UndoRecord.SPLIT_TAIL)) {
            operation = "split between blocks";
        } else if (record.isRowChange()) {
            operation += ", row operation " + record.rowChange().operation();
        }
        found.count("undo " + operation, lengths(record.fields()));
    }
}
