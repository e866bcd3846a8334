package io.github.unrman.decoder.row;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.transaction.PieceEditor;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Refusal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** A Jazzer target. The input is a small block, read as each kind that holds rows, and as undo to apply to them. */
public final class RowFuzzer implements RowSink {
    private static final int WIDTH = 300;

    private RowFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Block block = Block.of(Arrays.copyOf(input, 512), input.length % 2 == 0);
        walk(() -> PieceLayout.plain(DataHeader.read(block), rdba -> rdba % 2 == 0));
        walk(() -> DeletedRows.revive(Pieces.of(DataHeader.read(block))));
        walk(() -> CompressedBlock.read(DataHeader.read(block)).expand());
        // A leaf is read as prefix-compressed where its header adds up only so.
        walk(() -> LeafRows.plain(IndexBlock.read(block), 2, EnumSet.allOf(LeafDirectory.Share.class)));
        walk(() -> {
            PieceEditor editor = new PieceEditor(Pieces.of(DataHeader.read(block)));
            UndoRecord record = new UndoRecord(Fields.read(block, 256));
            editor.apply((record.has(UndoRecord.SPLIT_HEAD) ? record.joinedWith(record) : record).rowChange());
            return editor.pieces();
        });
    }

    private static void walk(Supplier<Pieces> pieces) {
        try {
            SettledBlock block = SettledBlock.exact(pieces.get());
            BitSet wanted = new BitSet();
            wanted.set(0, 40);
            int table = Math.min(block.pieces().tables().length, 2) / 2;
            RowWalker walker = new RowWalker(new RowShape(table, table, WIDTH, wanted), List.of(), new RowFuzzer());
            walker.walk(new RowOrigin(block, 0, 0, 0, (rdba, linksBack) -> block));
            walker.flush();
        } catch (MalformedBlock | Refusal expected) {
            // These are how the parsers say no.
        }
    }

    @Override
    public void rows(Cells cells) {
        for (int position = 0; position < cells.widest(); position++) {
            for (int row = 0; row < cells.rows(); row++) {
                long span = cells.column(position)[row];
                if (span != Span.NULL) {
                    Objects.checkFromIndexSize(Span.offset(span), Span.length(span), cells.size());
                }
            }
        }
    }

    @Override
    public void lost(String rowId, LostRow cause) {
        // A broken chain is an outcome, not a finding.
    }
}
