package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.TransactionHeader;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Cleanout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.Entry;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Ktb;
import io.github.unrman.testdata.history.change.LeafPage;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a leaf, in a transaction of its own. Only of 10.8 are the fields known; the other changes have a KTB at most.
 */
final class LeafSplit {
    private static final int ITL = 1;

    private final Tree tree;
    private final Instance instance;
    private final Journal journal;
    private final Dialect dialect;
    private final Transaction transaction;
    private final Block full;

    LeafSplit(Tree tree, Instance instance, byte[] key) {
        this.tree = tree;
        this.instance = instance;
        journal = instance.journal();
        dialect = journal.dialect();
        transaction = instance.begin();
        full = tree.leafOf(key);
    }

    /** The entry that needs the room goes in as deleted, for its own transaction to restore. */
    void run(@Nullable Entry coming) {
        boolean isRoot = full.equals(tree.root());
        Block left = isRoot ? allocate() : full;
        Block right = Objects.requireNonNullElseGet(unlinkEmptyLeaf(), this::allocate);
        lock(full, 6, page -> {}, ITL);
        log(full, 9, bytes -> {}, new byte[4]);
        LeafPage page = new LeafPage(full.bytes().copy());
        List<Entry> all = new ArrayList<>(page.entries());
        boolean atEnd = coming != null && page.slotOf(coming.key()) == all.size();
        if (coming != null) {
            all.add(page.slotOf(coming.key()), coming.marked(true, ITL));
        }
        int cut = atEnd ? all.size() - 1 : Math.max(1, all.size() / 2);
        while (cut < all.size() - 1
                && Arrays.equals(all.get(cut - 1).key(), all.get(cut).key())) {
            cut++;
        }
        write(right, page, all.subList(cut, all.size()), page.next(), left.address());
        if (isRoot) {
            write(left, page, all.subList(0, cut), right.address(), 0);
            log(full, 12, bytes -> LeafPage.makeBranch(bytes, left.address()), dialect.words(left.address()));
            tree.leaves.put(new byte[0], left);
        } else {
            cutBack(page, all.subList(0, cut), right.address());
        }
        if (page.next() != 0) {
            lock(
                    tree.space.files().block(page.next()),
                    11,
                    next -> next.link(next.next(), right.address()),
                    ITL,
                    right.address());
        }
        log(
                tree.root(),
                15,
                bytes -> {},
                dialect.words(right.address()),
                all.get(cut).key());
        tree.leaves.put(all.get(cut).key(), right);
        transaction.commit();
    }

    /** Takes out of the chain a leaf whose entries are all deleted and committed, other than the last. */
    private @Nullable Block unlinkEmptyLeaf() {
        for (Map.Entry<byte[], Block> entry : tree.leaves.entrySet()) {
            Block leaf = entry.getValue();
            if (tree.reusesLeaves && !leaf.equals(full) && isEmpty(new LeafPage(leaf.bytes()))) {
                unlink(entry.getKey(), leaf);
                return leaf;
            }
        }
        return null;
    }

    private boolean isEmpty(LeafPage page) {
        ItlList itls = page.itls();
        return page.next() != 0
                && page.entries().stream().allMatch(Entry::deleted)
                && IntStream.rangeClosed(1, itls.count())
                        .allMatch(itl -> itls.unused(itl) || instance.ending(itls, itl) != null);
    }

    private void unlink(byte[] key, Block leaf) {
        int next = new LeafPage(leaf.bytes()).next();
        int previous = new LeafPage(leaf.bytes()).previous();
        lock(leaf, 13, page -> page.entries().clear(), ITL);
        lock(tree.space.files().block(next), 11, page -> page.link(page.next(), previous), ITL, previous);
        tree.leaves.remove(key);
        if (previous == 0) {
            tree.leaves.put(key, tree.leaves.pollFirstEntry().getValue());
            log(tree.root(), 16, bytes -> LeafPage.makeBranch(bytes, next), dialect.words(ITL));
        } else {
            lock(tree.space.files().block(previous), 10, page -> page.link(next, page.previous()), ITL, next);
            log(tree.root(), 16, bytes -> {}, dialect.words(ITL));
        }
    }

    private Block allocate() {
        Block block = tree.space.aboveMark(journal, 0);
        tree.space.format(journal, block.address(), TransactionHeader.INDEX);
        tree.space.publish(journal, 1);
        return block;
    }

    /** Takes a leaf's first ITL entry. */
    private void lock(Block leaf, int code, Consumer<LeafPage> edit, int... words) {
        ItlList itls = new ItlList(leaf.bytes());
        Cleanout cleanout = new Cleanout(journal.clock().scn(), instance.commits(itls));
        Ktb ktb = new Ktb(dialect);
        Target target = tree.space.target(leaf);
        transaction.changeIndex(
                tree.subject(21),
                List.of(new byte[16]),
                uba -> {
                    byte[] field = ktb.withCleanout(ktb.take(transaction.xid(), uba), cleanout);
                    return target.change(10, code, ktb.onLeaf(field, ITL, edit), field, dialect.words(words));
                },
                target,
                List::of);
    }

    private void write(Block block, LeafPage from, List<Entry> entries, int next, int previous) {
        List<byte[]> itls = IntStream.rangeClosed(1, from.itls().count())
                .mapToObj(from.itls()::entry)
                .toList();
        Bytes header = dialect.field(16)
                .u8(0, ITL)
                .u8(1, from.keyColumns())
                .u8(2, from.fixedBytes())
                .u32(8, next, previous);
        Consumer<Bytes> effect = bytes ->
                fill(LeafPage.format(bytes, itls, from.keyColumns(), from.fixedBytes()), entries, next, previous);
        log(block, 8, effect, new Ktb(dialect).all(itls), header.array(), offsets(entries), rows(from, entries));
    }

    private void cutBack(LeafPage from, List<Entry> entries, int next) {
        Consumer<Bytes> effect = bytes -> fill(new LeafPage(bytes), entries, next, from.previous());
        journal.log(tree.space
                .target(full)
                .change(10, 8, effect, new byte[0], dialect.words(next), offsets(entries), rows(from, entries)));
    }

    private void log(Block block, int code, Consumer<Bytes> effect, byte[]... fields) {
        Target target = tree.space.target(block);
        transaction.changeIndex(
                tree.subject(21),
                List.of(new byte[16]),
                uba -> target.change(10, code, effect, fields),
                target,
                List::of);
    }

    private static void fill(LeafPage page, List<Entry> entries, int next, int previous) {
        page.entries().clear();
        page.entries().addAll(entries);
        page.link(next, previous);
        page.write();
    }

    /** Only its size is known. */
    private static byte[] offsets(List<Entry> entries) {
        return new byte[2 * (entries.size() + 1)];
    }

    private static byte[] rows(LeafPage from, List<Entry> entries) {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        entries.forEach(entry -> rows.writeBytes(entry.encode(from.fixedBytes() > 0)));
        return rows.toByteArray();
    }
}
