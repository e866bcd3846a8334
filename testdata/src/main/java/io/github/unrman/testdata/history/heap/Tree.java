package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Cleanout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.Entry;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Ktb;
import io.github.unrman.testdata.history.change.LeafEdit;
import io.github.unrman.testdata.history.change.LeafPage;
import io.github.unrman.testdata.history.space.Busy;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.history.undo.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The leaves of an index. Which keys each one takes is kept here, and not in its branches. */
public final class Tree {
    /** The first ITL entry of a leaf is kept for splits. */
    private static final int FIRST_ITL = 2;

    final HeapSpace space;
    final int objectId;
    final boolean reusesLeaves;

    /** By the lowest key that each takes. */
    final NavigableMap<byte[], Block> leaves =
            new TreeMap<>((a, b) -> a.length == 0 || b.length == 0 ? a.length - b.length : Entry.compare(a, b));

    public Tree(HeapSpace space, int objectId, boolean reusesLeaves) {
        this.reusesLeaves = reusesLeaves;
        this.space = space;
        this.objectId = objectId;
        Block block = root();
        for (ItlList itls = new ItlList(block.bytes());
                block.bytes().u8(itls.dataStart()) > 0;
                itls = new ItlList(block.bytes())) {
            block = space.files().block(block.bytes().u32(itls.dataStart() + 16));
        }
        leaves.put(new byte[0], block);
        for (int next = new LeafPage(block.bytes()).next(); next != 0; next = new LeafPage(block.bytes()).next()) {
            block = space.files().block(next);
            leaves.put(new LeafPage(block.bytes()).entries().get(0).key(), block);
        }
    }

    Block root() {
        return space.files().block(space.header().address() + 1);
    }

    Block leafOf(byte[] key) {
        return Objects.requireNonNull(leaves.floorEntry(key)).getValue();
    }

    List<Target> blocks() {
        return leaves.values().stream().map(space::target).toList();
    }

    /** Null unless the key is there and not deleted. */
    byte @Nullable [] value(byte[] key) {
        Entry entry = find(key);
        return entry == null || entry.deleted() ? null : entry.value();
    }

    void insert(Transaction transaction, byte[] key, byte[] value) {
        Entry old = find(key);
        if (old != null && !old.deleted()) {
            throw new Busy("the key is taken");
        }
        Entry entry = new Entry(false, 0, key, value);
        if (old != null && transaction.holds(new ItlList(leafOf(key).bytes()), old.lock())) {
            change(transaction, LeafEdit.of(LeafEdit.RESTORE, List.of(old)));
            update(transaction, key, value, false);
            return;
        }
        if (old != null) {
            transaction.instance().read(space.target(leafOf(key)));
        }
        if (find(key) != null) {
            throw new Busy("the key's old entry is in the way");
        }
        if (isFull(key)) {
            new LeafSplit(this, transaction.instance(), key).run(entry);
            log(transaction, LeafEdit.of(LeafEdit.RESTORE, List.of(entry)), false);
        } else {
            change(transaction, LeafEdit.of(LeafEdit.INSERT, List.of(entry)));
        }
    }

    /** By one change where they are new keys of one leaf with room. */
    void insertAll(Transaction transaction, List<Entry> entries) {
        Block leaf = leafOf(entries.get(0).key());
        if (entries.stream()
                .allMatch(entry ->
                        leafOf(entry.key()).equals(leaf) && find(entry.key()) == null && !isFull(entry.key()))) {
            change(transaction, LeafEdit.of(LeafEdit.INSERT, entries));
        } else {
            entries.forEach(entry -> insert(transaction, entry.key(), entry.value()));
        }
    }

    /** An empty value only locks the entry. */
    void update(Transaction transaction, byte[] key, byte[] value, boolean byColumns) {
        if (isFull(key)) {
            new LeafSplit(this, transaction.instance(), key).run(null);
        }
        boolean fixed = value.length == 0 || new LeafPage(leafOf(key).bytes()).fixedBytes() > 0;
        int code = fixed ? LeafEdit.UPDATE_DATA : byColumns ? LeafEdit.UPDATE_COLUMNS : LeafEdit.UPDATE_PIECE;
        Entry entry = Objects.requireNonNull(find(key));
        change(transaction, new LeafEdit(code, List.of(entry), value));
    }

    void delete(Transaction transaction, byte[] key) {
        change(transaction, LeafEdit.of(LeafEdit.DELETE, List.of(Objects.requireNonNull(find(key)))));
    }

    private @Nullable Entry find(byte[] key) {
        return new LeafPage(leafOf(key).bytes()).find(key);
    }

    /** Room is kept for more ITL entries, and for what rollbacks put back. */
    private boolean isFull(byte[] key) {
        Bytes leaf = leafOf(key).bytes();
        return new LeafPage(leaf).available() < leaf.length() / 3;
    }

    private void change(Transaction transaction, LeafEdit edit) {
        log(transaction, edit, true);
    }

    private void log(Transaction transaction, LeafEdit edit, boolean cleansOut) {
        Instance instance = transaction.instance();
        Dialect dialect = instance.journal().dialect();
        Target target = space.target(leafOf(edit.before().get(0).key()));
        LeafPage page = new LeafPage(target.block().bytes().copy());
        ItlList itls = page.itls();
        boolean held = transaction.holds(itls, edit.before().get(0).lock());
        int itl = transaction.chooseItl(itls, FIRST_ITL);
        if (itl > itls.count() && page.available() < Itl.BYTES) {
            throw new Busy("the leaf is full");
        }
        boolean entered = itl == itls.find(transaction.xid());
        Cleanout all =
                transaction.cleanoutBefore(itls, itl, edit.before().get(0).lock());
        Cleanout cleanout = new Cleanout(
                all.scn(),
                all.commits().stream()
                        .filter(commit -> cleansOut || commit.itl() >= FIRST_ITL)
                        .toList());
        Cleanout.apply(dialect.wrap(cleanout.encode(dialect)), 0, page);
        boolean apart = cleanout.commits().isEmpty() || instance.random().nextBoolean();
        if (apart) {
            instance.log(target, cleanout);
        }
        byte[] undoKtb = transaction.undoKtb(itls, itl);
        boolean onlyLocks = edit.code() == LeafEdit.UPDATE_DATA && edit.value().length == 0;
        LeafEdit inverse = onlyLocks ? edit : edit.inverse();
        List<byte[]> undo = new ArrayList<>(List.of(undoKtb));
        undo.addAll(inverse.undo(
                dialect, itl, held, space.header().address(), target.block().address()));
        Ktb ktb = new Ktb(dialect);
        transaction.changeIndex(
                subject(22),
                undo,
                uba -> {
                    byte[] entry = entered ? ktb.advance(uba) : ktb.take(transaction.xid(), uba);
                    return vector(
                            dialect, target, page, apart ? entry : ktb.withCleanout(entry, cleanout), edit, itl, itl);
                },
                target,
                () -> takeBack(dialect, undoKtb, inverse, itl, held ? itl : 0));
    }

    Subject subject(int code) {
        return new Subject(objectId, space.dataObjectId(), space.files().number(), 10, code);
    }

    /** Applies undo wherever its keys are by now. */
    private List<Vector> takeBack(Dialect dialect, byte[] ktb, LeafEdit inverse, int itl, int lock) {
        Map<Block, List<Entry>> parts = inverse.before().stream()
                .collect(Collectors.groupingBy(entry -> leafOf(entry.key()), LinkedHashMap::new, Collectors.toList()));
        return parts.entrySet().stream()
                .map(part -> vector(
                        dialect,
                        space.target(part.getKey()),
                        new LeafPage(part.getKey().bytes()),
                        ktb,
                        new LeafEdit(inverse.code(), part.getValue(), inverse.value()),
                        itl,
                        lock))
                .toList();
    }

    private static Vector vector(
            Dialect dialect, Target target, LeafPage page, byte[] ktb, LeafEdit edit, int itl, int lock) {
        List<byte[]> fields = new ArrayList<>(List.of(ktb));
        fields.addAll(edit.redo(dialect, page, itl));
        return target.change(
                10,
                edit.code(),
                new Ktb(dialect).onLeaf(ktb, itl, leaf -> edit.apply(leaf, lock)),
                fields.toArray(byte[][]::new));
    }
}
