package io.github.unrman.testdata.history.change;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A change to entries of one leaf, from which the fields of its redo and of its undo are written.
 *
 * @param code of the operation in layer 10
 * @param before the entries as they are; for an insert, as they will be
 * @param value what an update gives the entry
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record LeafEdit(int code, List<Entry> before, byte[] value) {
    public static final int INSERT = 2;
    public static final int PURGE = 3;
    public static final int DELETE = 4;
    public static final int RESTORE = 5;
    public static final int UPDATE_DATA = 18;
    public static final int UPDATE_PIECE = 30;
    public static final int UPDATE_COLUMNS = 35;

    public static LeafEdit of(int code, List<Entry> entries) {
        return new LeafEdit(code, entries, new byte[0]);
    }

    public LeafEdit inverse() {
        return switch (code) {
            case INSERT -> of(PURGE, before);
            case DELETE -> of(RESTORE, before);
            case RESTORE -> of(DELETE, before);
            default ->
                new LeafEdit(
                        code,
                        List.of(before.get(0).holding(value)),
                        before.get(0).value());
        };
    }

    /** Leaves its entries with this lock byte. */
    public void apply(LeafPage page, int lock) {
        for (Entry entry : before) {
            int slot = page.slotOf(entry.key());
            switch (code) {
                case INSERT -> page.entries().add(slot, entry.marked(false, lock));
                case PURGE -> page.entries().remove(slot);
                default -> page.entries().set(slot, after(entry).marked(code == DELETE, lock));
            }
        }
    }

    /** The fields of the change that follow its KTB. */
    public List<byte[]> redo(Dialect dialect, LeafPage page, int itl) {
        boolean array = before.size() > 1;
        Bytes place = dialect.field(array ? 12 + 2 * before.size() : code == UPDATE_COLUMNS ? 13 : 6);
        place.u8(0, itl).u8(1, (array ? 0x20 : 0) | (page.fixedBytes() == 0 ? 0x10 : 0));
        if (array) {
            place.u16(8, before.size())
                    .put(
                            12,
                            dialect.shorts(before.stream()
                                    .map(entry -> page.slotOf(entry.key()))
                                    .toList()));
        } else {
            // No sample shows whether the size counts a prefix, so one release has it each way.
            boolean prefixed = page.keyColumns() == 2 && page.fixedBytes() == 0 && dialect.modern();
            place.u16(2, page.slotOf(before.get(0).key()))
                    .u16(
                            4,
                            after(before.get(0)).size()
                                    - (prefixed ? 1 + before.get(0).key()[0] : 0));
        }
        List<byte[]> fields = new ArrayList<>(List.of(place.array()));
        if (code == INSERT) {
            fields.addAll(List.of(joined(Entry::key), joined(Entry::value)));
            fields.addAll(array ? List.of(keySizes(dialect)) : List.of());
        }
        fields.addAll(values(dialect, place, 7));
        return fields;
    }

    /** The fields that follow the KTB where it is stored as undo. */
    public List<byte[]> undo(Dialect dialect, int itl, boolean heldLock, int segmentHeader, int block) {
        boolean array = before.size() > 1;
        Bytes head = dialect.field(array ? 24 + 2 * before.size() : code == UPDATE_COLUMNS ? 29 : 20);
        head.u8(0, code).u8(1, itl).u8(2, heldLock ? 5 : 1).u32(4, segmentHeader, block);
        if (array) {
            head.u16(20, before.size()).put(24, keySizes(dialect));
        }
        List<byte[]> fields = new ArrayList<>(List.of(head.array(), joined(Entry::key)));
        fields.addAll(code == RESTORE ? List.of(joined(Entry::value)) : values(dialect, head, 21));
        return fields;
    }

    private Entry after(Entry entry) {
        return value.length == 0 ? entry : entry.holding(value);
    }

    /** An update of columns also puts its counts into the field before. */
    private List<byte[]> values(Dialect dialect, Bytes head, int counts) {
        if (code != UPDATE_COLUMNS) {
            return value.length == 0 ? List.of() : List.of(value);
        }
        byte[][] old = Piece.read(dialect.wrap(before.get(0).value()), 0, dialect.rows())
                .cells();
        byte[][] cells = Piece.read(dialect.wrap(value), 0, dialect.rows()).cells();
        List<Integer> changed = IntStream.range(0, cells.length)
                .filter(i -> i >= old.length || !Arrays.equals(old[i], cells[i]))
                .boxed()
                .toList();
        head.u8(counts, cells.length).u8(counts + 1, changed.size());
        List<byte[]> fields = new ArrayList<>(List.of(dialect.shorts(changed)));
        changed.forEach(i -> fields.add(cells[i] == null ? new byte[0] : cells[i]));
        return fields;
    }

    private byte[] keySizes(Dialect dialect) {
        return dialect.shorts(before.stream().map(entry -> entry.key().length).toList());
    }

    private byte[] joined(Function<Entry, byte[]> part) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        before.forEach(entry -> bytes.writeBytes(part.apply(entry)));
        return bytes.toByteArray();
    }
}
