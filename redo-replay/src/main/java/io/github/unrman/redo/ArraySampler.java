package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.ArraySamples;
import io.github.unrman.block.undo.ArraySamples.Sample;
import io.github.unrman.block.undo.ItlChange;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.redo.log.RecordReader;
import io.github.unrman.redo.log.RedoLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds, once, the array updates in the logs whose old or new values a row of the backup holds. */
final class ArraySampler implements Supplier<ArraySamples> {
    private static final int ARRAY_UPDATE = Operation.ROW_LAYER << 8 | RowChange.UPDATE_MANY;
    private static final int MAX_UPDATES = 2000;
    private static final long MAX_LOG_BYTES = 1L << 30;

    private record Logged(
            int file,
            int dataObjectId,
            RowChange redo,
            @Nullable Uba undo) {}

    private final BlockSource backup;
    private final LogCatalog logs;
    private final List<Sample> samples = new ArrayList<>();
    private int updates;
    private @Nullable ArraySamples found;

    ArraySampler(BlockSource backup, LogCatalog logs) {
        this.backup = backup;
        this.logs = logs;
    }

    /** The logs nearest to the backup are read first, as their rows have changed least. */
    @Override
    public synchronized ArraySamples get() {
        if (found == null) {
            long copied = Recovery.earliest(backup);
            List<RedoLog> nearest = new ArrayList<>(logs.between(0, Scn.NONE));
            nearest.sort(Comparator.comparingLong(
                    log -> Math.abs(log.header().first().scn() - copied)));
            long bytes = 0;
            for (int i = 0; i < nearest.size() && bytes < MAX_LOG_BYTES && updates < MAX_UPDATES; i++) {
                bytes += nearest.get(i).copies().get(0).size();
                try {
                    RecordReader.pass(nearest.get(i), (record, offset) -> take(record));
                } catch (Refusal e) {
                    // A damaged log gives fewer samples. If recovery needs it, that refuses it.
                }
            }
            found = new ArraySamples(List.copyOf(samples));
        }
        return found;
    }

    private void take(RedoRecord record) {
        List<Logged> logged = new ArrayList<>();
        while (record.next() && updates < MAX_UPDATES) {
            if (record.operation() == ARRAY_UPDATE && !record.isEncrypted()) {
                updates++;
                ItlChange itl = ItlChange.read(record.firstField());

                logged.add(new Logged(
                        record.file(),
                        record.dataObjectId(),
                        RowChange.ofRedo(record.fields()),
                        itl.hasUba() ? itl.uba() : null));
            }
        }
        for (Logged update : logged) {
            compare(update, update.redo());
            UndoRecord undo = update.undo() == null ? null : UndoAddition.find(record, update.undo());
            if (undo != null && undo.isRowChange() && !undo.has(UndoRecord.SPLIT_HEAD)) {
                compare(update, undo.rowChange());
            }
        }
    }

    private void compare(Logged update, RowChange change) {
        try {
            Pieces rows = rowsOf(update);
            if (rows != null && change.isArrayUpdate()) {
                int table = change.table();
                Sample sample = change.arrayUpdate().sample(slot -> {
                    int piece = rows.offset(table, slot);
                    Expect.that(piece != DataHeader.FREE, "the row is gone", slot);
                    return PieceContent.read(rows.bytes(), piece);
                });
                if (sample != null) {
                    samples.add(sample);
                }
            }
        } catch (MalformedBlock | DamagedBlock e) {
            // The backup has other rows there, or none.
        }
    }

    private @Nullable Pieces rowsOf(Logged update) {
        int rdba = update.redo().rdba();
        for (Datafile file : backup.datafiles()) {
            Block block = file.number() == update.file() && file.header().holds(rdba)
                    ? backup.read(file, file.header().blockNumber(rdba))
                    : null;
            if (block != null
                    && !CacheHeader.isEncrypted(block)
                    && TransactionHeader.isOf(TransactionHeader.TABLE, update.dataObjectId(), block)) {
                DataHeader header = DataHeader.read(block);
                return header.compressed() || header.rowDependencies() ? null : Pieces.of(header);
            }
        }
        return null;
    }
}
