package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.DataBlock;
import io.github.unrman.testdata.block.IndexBlock;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.TransactionHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/** Builds a B-tree from entries in key order. Its root is the block after the segment header. */
public final class IndexWriter {
    private static final int LEAVES_PER_STALE_LEAF = 5;
    /** More than the headers of a leaf take, with a few ITL entries. */
    private static final int LEAF_OVERHEAD = 300;
    /** A prefix's flag, lock and place in the directory. */
    private static final int PREFIX_BYTES = 6;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Entry(int flags, byte[] key, byte[] body, RowState state, LongConsumer placed) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Child(int address, byte[] lowestKey) {}

    private record Place(int address, int bitmap) {}

    private final Segment segment;
    private final IndexBlock.Shape shape;
    private final boolean litter;
    private final Place root;
    private final List<Child> leaves = new ArrayList<>();
    private final List<Entry> pending = new ArrayList<>();
    private int pendingBytes;
    private boolean prefixed;
    /** Where the pending entries go: the root, until they overflow it. */
    private Place leaf;

    public IndexWriter(Segment segment, IndexBlock.Shape shape, boolean litter) {
        this.segment = segment;
        this.shape = shape;
        this.litter = litter;
        root = nextPlace();
        leaf = root;
    }

    /** Stores the first key column once for the entries of a leaf that share it. */
    void compressPrefixes() {
        prefixed = true;
    }

    /** The addresses of the leaves, in key order. */
    public List<Integer> leaves() {
        return leaves.stream().map(Child::address).toList();
    }

    /** {@code body} is all of the entry after its flag and lock bytes; {@code key} is the part that orders it. */
    void add(int flags, byte[] key, byte[] body, RowState state, LongConsumer placed) {
        int room = segment.space().format().size() - LEAF_OVERHEAD;
        int bytes = body.length + 2 + DataBlock.SLOT_BYTES + (prefixed ? PREFIX_BYTES : 0);
        if (bytes > room / 2) {
            throw new IllegalArgumentException("an index entry of " + bytes + " bytes needs an overflow segment");
        }
        if (pendingBytes + bytes > room) {
            leaf = leaf.equals(root) ? nextPlace() : leaf;
            if (litter && leaves.size() % LEAVES_PER_STALE_LEAF == 0) {
                writeStaleLeaf();
            }
            Place next = nextPlace();
            writeLeaf(next.address());
            leaf = next;
        }
        pending.add(new Entry(flags, key, body, state, placed));
        pendingBytes += bytes;
    }

    public void finish() {
        writeLeaf(0);
        List<Child> children = leaves;
        for (int level = 1; children.size() > 1; level++) {
            children = writeBranches(children, level);
        }
        segment.finish();
    }

    private void writeLeaf(int next) {
        TransactionHeader header = header(leaf);
        IndexBlock block = new IndexBlock(header, shape, 0);
        if (litter) {
            block.leaveHoles();
        }
        if (prefixed) {
            block.compressPrefixes(
                    segment.space().layout().random(segment.dataObjectId()).nextInt(32));
        }
        block.link(next, leaves.isEmpty() ? 0 : leaves.get(leaves.size() - 1).address());
        for (Entry entry : pending) {
            Itl holder = entry.state().lock();
            int slot = block.addLeafEntry(entry.flags(), holder == null ? 0 : header.lockOf(holder), entry.body());
            entry.placed().accept(RowAddress.of(leaf.address(), slot));
        }
        if (pending.stream().anyMatch(entry -> entry.state().newer())) {
            segment.space().putNewer(leaf.address(), BlockType.DATA, block);
        } else {
            segment.space().put(leaf.address(), BlockType.DATA, block);
        }
        leaves.add(new Child(
                leaf.address(), pending.isEmpty() ? new byte[0] : pending.get(0).key()));
        pending.clear();
        pendingBytes = 0;
    }

    /** A leaf that was taken out of the tree. It still points into it, and its entries look alive. */
    private void writeStaleLeaf() {
        Place place = nextPlace();
        IndexBlock block = new IndexBlock(header(place), shape, 0);
        block.link(leaf.address(), 0);
        pending.forEach(entry -> block.addLeafEntry(entry.flags(), 0, entry.body()));
        segment.space().put(place.address(), BlockType.DATA, block);
    }

    private List<Child> writeBranches(List<Child> children, int level) {
        int longestKey = children.stream()
                .mapToInt(child -> child.lowestKey().length)
                .max()
                .orElseThrow();
        int fanOut = 1 + (segment.space().format().size() - LEAF_OVERHEAD) / (longestKey + 7);
        List<Child> branches = new ArrayList<>();
        for (int first = 0; first < children.size(); first += fanOut) {
            Place place = children.size() <= fanOut ? root : nextPlace();
            IndexBlock block = new IndexBlock(header(place), shape, level);
            block.link(children.get(first).address(), 0);
            for (Child child : children.subList(first + 1, Math.min(first + fanOut, children.size()))) {
                block.addBranchEntry(child.address(), child.lowestKey());
            }
            segment.space().put(place.address(), BlockType.DATA, block);
            branches.add(new Child(place.address(), children.get(first).lowestKey()));
        }
        return branches;
    }

    private Place nextPlace() {
        return new Place(segment.nextBlock(), segment.currentBitmap());
    }

    private TransactionHeader header(Place place) {
        Space space = segment.space();
        SplittableRandom random = space.layout().random(place.address());
        List<Itl> itls = List.of(Itl.committed(Itl.CLEANED, random), Itl.UNUSED);
        return new TransactionHeader(
                space.format(), TransactionHeader.INDEX, segment.dataObjectId(), place.bitmap(), itls);
    }
}
