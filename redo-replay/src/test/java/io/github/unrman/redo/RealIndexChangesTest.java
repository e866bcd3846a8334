package io.github.unrman.redo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.LeafShape;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.LeafChange;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.LeafUndo;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.transaction.LeafEntry;
import io.github.unrman.model.RowId;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.IndexScope;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.log.RecordReader;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.redo.replay.DataReplay;
import io.github.unrman.redo.replay.ReplayContext;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The changes to indexes in the archived log that Oracle 23ai wrote. */
class RealIndexChangesTest {
    private static final int PRIMARY_KEY = 72727;
    private static final long ROOT = IndexKeys.block(24, 0x06000013);
    private static final long INSERT_SCN = 2_267_707;

    /** Six transactions delete an entry each from this leaf of a dictionary index, all in one slot. */
    private static final long BUSY_LEAF = IndexKeys.block(21, 0x5772);

    private static final int BUSY_INDEX = 9;
    private static final int BUSY_SLOT = 164;
    private static final LeafShape BUSY_SHAPE = new LeafShape(3, 8);

    private final List<RedoLog> logs = RealLogTest.catalog(RealLogTest.bytes()).logs();

    @Test
    void theLogAloneRebuildsThePrimaryKeyWithTheRowsAddress() {
        assertThat(leaf(replayRoot(INSERT_SCN - 1)).entries()).isEmpty();
        assertThat(TransactionHeader.itl(replayRoot(INSERT_SCN), 2).isCommitted())
                .isFalse();
        Block committed = replayRoot(INSERT_SCN + 1);
        assertThat(TransactionHeader.itl(committed, 2).isCommitted()).isTrue();
        LeafEntry entry = leaf(committed).entries().get(0);
        assertThat(hex(entry.key())).isEqualTo("02c102");
        assertThat(RowId.text(72726, RowPiece.address(entry.data(), 0))).isEqualTo("AAARwWAAYAAAAAOAAA");
    }

    @Test
    void aCleanoutPurgesTheEntryThatItsTransactionDeleted() {
        List<Block> keys = busyKeys();
        assertThat(keys).hasSize(6);
        List<LeafEntry> after = leaf(replayBusyLeaf(BUSY_SLOT, keys)).entries();
        assertThat(after.subList(BUSY_SLOT, after.size())).singleElement().satisfies(entry -> {
            assertThat(entry.isLive()).isFalse();
            assertThat(hex(entry.key())).isEqualTo(hex(keys.get(5)));
        });
    }

    @Test
    void aKeyThatIsNotInItsSlotIsRefused() {
        assertThatThrownBy(() -> replayBusyLeaf(BUSY_SLOT + 1, busyKeys())).hasMessageContaining("not in the slot");
    }

    @Test
    void undoIsTheInverseAndSaysWhetherTheLockWasHeld() {
        Map<Integer, Integer> inverses = Map.of(
                Operation.INSERT_ENTRY,
                Operation.PURGE_ENTRY,
                Operation.DELETE_ENTRY,
                Operation.RESTORE_ENTRY,
                Operation.UPDATE_ENTRY_DATA,
                Operation.UPDATE_ENTRY_DATA);
        Set<String> locked = new HashSet<>();
        List<Boolean> held = new ArrayList<>();
        forEachEntryChange((change, addition) -> {
            LeafUndo undo = addition.record().leafUndo();
            LeafChange redo = new LeafChange(change.fields());
            assertThat(undo.operation()).isEqualTo(inverses.get(change.operation()));
            assertThat(undo.itl()).isEqualTo(redo.itl());
            assertThat(undo.heldLock()).isEqualTo(!locked.add(addition.xid() + " " + hex(undo.keys())));
            if (change.operation() == Operation.INSERT_ENTRY) {
                assertThat(hex(undo.keys())).isEqualTo(hex(redo.keys()));
                assertThat(redo.entrySize())
                        .isEqualTo(2 + redo.keys().size() + redo.contents().size());
            }
            held.add(undo.heldLock());
        });
        assertThat(held).hasSize(21).filteredOn(each -> each).hasSize(6);
    }

    private Block replayRoot(long scn) {
        return replay(PRIMARY_KEY, ROOT, scn, null);
    }

    /** The log lacks the leaf, so one is made up with some entries before the keys. */
    private Block replayBusyLeaf(int before, List<Block> keys) {
        Block data = Block.of(new byte[BUSY_SHAPE.dataSize()], false);
        List<LeafEntry> entries = Stream.concat(
                        IntStream.range(0, before).mapToObj(i -> Block.of(new byte[] {1, 0, 1, 0, 1, (byte) i}, false)),
                        keys.stream())
                .map(key -> new LeafEntry(LeafEntry.State.LIVE, 0, data, key, data.slice(0, 0)))
                .toList();
        ByteBuffer block =
                new Leaf(BUSY_SHAPE, 0, 0, entries).pack(Block.of(new byte[TransactionHeader.ITL], false), 0);
        return replay(BUSY_INDEX, BUSY_LEAF, INSERT_SCN, Block.of(block.put(CacheHeader.TYPE, (byte) BlockType.DATA)));
    }

    private Block replay(int object, long block, long scn, @Nullable Block start) {
        try (RedoIndex index = new RedoIndex(logs, new IndexScope(new BitSet(), 0, false), 1)) {
            BlockChanges changes = index.dataChanges(object, block, 0, scn);
            if (start != null) {
                long version = changes.change(0).versionBefore();
                start.buffer()
                        .putInt(CacheHeader.SCN_BASE, (int) BlockVersion.scn(version))
                        .put(CacheHeader.SEQUENCE, (byte) BlockVersion.sequence(version));
            }
            ReplayContext context = new ReplayContext(new MemoryBlocks(), index, IndexKeys.fileOf(block), scn);
            DataReplay replay =
                    start == null ? DataReplay.from(changes.change(0), context) : DataReplay.from(start, context);
            for (int number = start == null ? 1 : 0; number < changes.size(); number++) {
                replay.apply(changes.change(number));
            }
            return replay.block();
        }
    }

    private List<Block> busyKeys() {
        List<Block> keys = new ArrayList<>();
        forEachEntryChange((change, undo) -> {
            if (change.operation() == Operation.DELETE_ENTRY
                    && IndexKeys.block(change.file(), change.rdba()) == BUSY_LEAF) {
                keys.add(undo.record().leafUndo().keys().copy());
            }
        });
        return keys;
    }

    private void forEachEntryChange(BiConsumer<RedoRecord, UndoAddition> visitor) {
        RecordReader.pass(logs.get(0), (record, offset) -> {
            UndoAddition undo = null;
            while (record.next()) {
                if (record.operation() == Operation.ADD_UNDO) {
                    undo = new UndoAddition(record.fields());
                } else if (undo != null && Operation.layer(record.operation()) == Operation.INDEX_LAYER) {
                    visitor.accept(record, undo);
                }
            }
        });
    }

    private static Leaf leaf(Block block) {
        return Leaf.read(IndexBlock.read(block), EnumSet.allOf(LeafDirectory.Share.class));
    }

    private static String hex(Block bytes) {
        return HexFormat.of().formatHex(bytes.copy().data());
    }
}
