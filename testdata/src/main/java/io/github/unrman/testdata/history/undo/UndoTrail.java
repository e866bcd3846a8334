package io.github.unrman.testdata.history.undo;

import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import io.github.unrman.testdata.history.change.RowChange;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.change.Xid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The undo of one transaction: its slot, and its chain of records through the blocks of its segment. */
public final class UndoTrail {
    /** A block with less room is not worth a part of a record, nor handing on. */
    private static final int LEAST_USEFUL_ROOM = 400;
    /** The KTB and KDO always stay in the head. */
    private static final int HEAD_FIELDS = 2;

    private final UndoSegment segment;
    private final Journal journal;
    private final Set<Block> blocks = new LinkedHashSet<>();
    private Xid xid = Xid.NONE;
    /** The latest record that is still to be undone. */
    private Uba top = Uba.NONE;
    /** Where the next record goes if it fits. */
    private Uba next = Uba.NONE;

    private long startScn;
    private long endScn = Long.MAX_VALUE;

    public UndoTrail(UndoSegment segment, Journal journal) {
        this.segment = segment;
        this.journal = journal;
    }

    /** {@link Xid#NONE} until its first record. */
    public Xid xid() {
        return xid;
    }

    public Uba top() {
        return top;
    }

    /** Adds a record, and logs its head together with the changes that it undoes. */
    public void add(Subject subject, List<byte[]> fields, Function<Uba, List<Vector>> changes) {
        if (!begun()) {
            startScn = journal.clock().scn();
            Block pooled = segment.admit(this);
            next = pooled == null ? Uba.NONE : after(pooled.address());
        }
        List<byte[]> body = new ArrayList<>(fields);
        int flags = 0;
        while (size(body) > room()) {
            if (room() >= LEAST_USEFUL_ROOM && size(body) > capacity() / 3 && body.size() > HEAD_FIELDS) {
                List<byte[]> part = new ArrayList<>();
                boolean cut = moveLastFields(body, part);
                write(
                        subject,
                        part,
                        (flags & UndoRecord.CUT) | (flags == 0 ? UndoRecord.TAIL : UndoRecord.MIDDLE),
                        uba -> List.of());
                flags = UndoRecord.HEAD | (cut ? UndoRecord.CUT : 0);
            }
            next = segment.advance(journal);
        }
        write(subject, body, flags, changes);
    }

    /**
     * Undoes the latest record. {@code undo} turns a row change of a tablespace into its vector; any other change is
     * given.
     */
    public void undoLatest(RowUndo undo, List<Vector> given) {
        UndoRecord record = UndoRecord.read(segment::bytesAt, top);
        List<Vector> vectors = new ArrayList<>(given);
        if (record.header().u8(16) == 11 && !record.is(UndoRecord.MIDDLE | UndoRecord.TAIL)) {
            RowChange change = new RowChange(journal.dialect(), record.wholeBody(segment::bytesAt));
            vectors.add(undo.vector(record.header().u32(8), change));
        }
        Uba previous = record.previous(segment::bytesAt);
        byte[] field = record.header().range(0, UndoRecord.HEADER_BYTES);
        Xid id = xid;
        if (previous.equals(Uba.NONE) || previous.block() == top.block()) {
            int number = top.record();
            vectors.add(segment.target(top.block()).change(5, 6, b -> new UndoBlock(b).markApplied(number), field));
        } else {
            vectors.add(segment.headerTarget()
                    .change(5, 11, b -> new TransactionTable(b).move(id, previous.block(), -1), field));
            next = after(previous.block());
        }
        journal.log(vectors);
        top = previous;
    }

    /** Finds the block of a row change. */
    @FunctionalInterface
    public interface RowUndo {
        Vector vector(int tablespace, RowChange change);
    }

    /** The caller holds the clock. */
    public void end(boolean rolledBack) {
        Dialect dialect = journal.dialect();
        endScn = journal.clock().scn();
        int time = journal.clock().unixTime(endScn);
        Uba last = new Uba(next.block(), next.sequence(), next.record() - 1);
        byte[] pooled = room() < LEAST_USEFUL_ROOM
                ? null
                : dialect.field(16).uba(0, last).u16(10, room()).array();
        Xid id = xid;
        Consumer<Bytes> effect = b -> new TransactionTable(b).finish(id, time);
        if (pooled != null) {
            segment.pool(segment.target(next.block()).block());
            effect = effect.andThen(b -> new TransactionTable(b).pool(pooled));
        }
        UndoFields fields = new UndoFields(dialect, xid);
        Vector end = segment.headerTarget()
                .change(5, 4, effect, fields.ending(rolledBack ? UndoFields.ROLLED_BACK : 0, pooled, time));
        journal.log(dialect.supplemental() && !rolledBack ? List.of(end, fields.commitMarker(startScn)) : List.of(end));
    }

    public boolean begun() {
        return !xid.equals(Xid.NONE);
    }

    long endScn() {
        return endScn;
    }

    Set<Block> blocks() {
        return blocks;
    }

    /** Takes as much of the body's end as the block has room for, and tells whether that cuts a field. */
    private boolean moveLastFields(List<byte[]> body, List<byte[]> part) {
        while (body.size() > HEAD_FIELDS) {
            byte[] field = body.get(body.size() - 1);
            int fits = (room() - size(part) - 4) & ~3;
            if (field.length > fits) {
                if (fits < 32) {
                    return false;
                }
                part.add(0, Arrays.copyOfRange(field, field.length - fits, field.length));
                body.set(body.size() - 1, Arrays.copyOf(field, field.length - fits));
                return true;
            }
            part.add(0, body.remove(body.size() - 1));
        }
        return false;
    }

    private void write(Subject subject, List<byte[]> body, int flags, Function<Uba, List<Vector>> changes) {
        boolean begins = !begun();
        Uba address = next;
        boolean fresh = address.record() == 1;
        Xid id = begins ? segment.table().next(segment.number()) : xid;
        Dialect dialect = journal.dialect();
        UndoFields fields = new UndoFields(dialect, id);
        Bytes header = fields.recordHeader(subject, address, top, flags | (begins ? UndoRecord.BEGIN : 0));
        List<byte[]> record =
                Stream.concat(Stream.of(header.array()), body.stream()).toList();
        List<Vector> vectors = new ArrayList<>();
        if (begins) {
            segment.table().saveBeforeBegin(header, id);
        }
        if (begins || fresh) {
            Consumer<Bytes> effect = begins
                    ? b -> new TransactionTable(b).begin(id, address, dialect.startScnInSlot())
                    : b -> new TransactionTable(b).enter(id, address);
            vectors.add(segment.headerTarget()
                    .change(
                            5,
                            2,
                            effect,
                            fields.entry(address, FieldList.size(record), begins, journal.containerUid())));
        }
        byte[] stored = FieldList.encode(dialect, record);
        Consumer<Bytes> format = fresh ? b -> new UndoBlock(b).format(address.sequence()) : b -> {};
        Target target = segment.target(address.block());
        vectors.add(target.change(
                        5,
                        1,
                        format.andThen(b -> new UndoBlock(b).add(id, stored)),
                        fields.addition(address, record, fresh ? 0 : room(), begins))
                .formatting(fresh ? UndoBlock.TYPE : 0));
        xid = id;
        vectors.addAll(changes.apply(address));
        if (begins) {
            vectors.add(fields.session());
        }
        journal.log(vectors);
        blocks.add(target.block());
        top = address;
        next = after(address.block());
    }

    private Uba after(int undoBlock) {
        UndoBlock block = new UndoBlock(segment.bytesAt(undoBlock));
        return new Uba(undoBlock, block.sequence(), block.count() + 1);
    }

    private int size(List<byte[]> body) {
        int header = begun() ? UndoRecord.HEADER_BYTES : UndoRecord.BEGIN_HEADER_BYTES;
        return FieldList.size(
                Stream.concat(Stream.of(new byte[header]), body.stream()).toList());
    }

    private int room() {
        return next.equals(Uba.NONE)
                ? 0
                : next.record() == 1 ? capacity() : new UndoBlock(segment.bytesAt(next.block())).room();
    }

    private int capacity() {
        return UndoBlock.capacity(segment.header().bytes().length());
    }
}
