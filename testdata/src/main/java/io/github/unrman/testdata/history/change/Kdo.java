package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes the fields of a row change that follow its KTB: the operation, then any values.
 *
 * @param lock the lock byte that the rows end up with
 */
public record Kdo(Dialect dialect, int block, int segmentHeader, int table, int itl, int lock, boolean undo) {
    static final int INSERT = 2;
    static final int DELETE = 3;
    static final int LOCK = 4;
    static final int UPDATE = 5;
    static final int OVERWRITE = 6;
    static final int CHANGE_NEXT = 8;
    static final int INSERT_MANY = 11;
    static final int DELETE_MANY = 12;
    /** Set in the operation byte of every undo record that Oracle was seen to write. */
    static final int UNDO = 0x20;

    static final int ROW_FORMAT = 0x80;
    /** What a piece has no use for holds junk in Oracle's records, as do the spare bits of a null bitmap. */
    private static final int JUNK = 0xDE;

    private static final long JUNK_ADDRESS = RowAddress.of(0x761503B0, 0x60);

    public List<byte[]> insert(int slot, Piece piece) {
        return whole(INSERT, slot, piece);
    }

    public List<byte[]> overwrite(int slot, Piece piece) {
        return whole(OVERWRITE, slot, piece);
    }

    /** An insert or overwrite in a compressed block: one field holds the piece as stored, with junk for its lock. */
    public List<byte[]> compressed(boolean inserts, int slot, byte[] piece) {
        Bytes kdo = header(inserts ? INSERT : OVERWRITE, 49)
                .u8(16, piece[0])
                .u8(17, lock)
                .u8(18, piece[2]);
        byte[] field = piece.clone();
        field[1] = (byte) JUNK;
        return List.of(kdo.u16(40, piece.length).u16(42, slot).u8(44, table).array(), field);
    }

    public List<byte[]> delete(int slot) {
        return List.of(header(DELETE, 20).u16(16, slot).u8(18, table).array());
    }

    public List<byte[]> lock(int slot) {
        return List.of(header(LOCK, 20).u16(16, slot).u8(18, table).u8(19, lock).array());
    }

    public List<byte[]> changeNext(int slot, long next) {
        return List.of(address(header(CHANGE_NEXT, 32), 16, next)
                .u16(24, slot)
                .u8(27, table)
                .u8(28, lock)
                .array());
    }

    /**
     * An update as Oracle writes it. Columns that it cuts off are not counted, though redo keeps their fields. Undo
     * that lengthens the piece lists every column that comes back, the last first.
     *
     * @param vector puts the values in one field, and needs consecutive columns and an unchanged count
     */
    public List<byte[]> update(int slot, Piece from, Piece to, List<Integer> columns, boolean vector) {
        int width = to.cells().length;
        int kept = undo ? Math.min(width, from.cells().length) : Integer.MAX_VALUE;
        List<Integer> listed = new ArrayList<>(columns);
        listed.removeIf(column -> column >= kept);
        for (int column = width - 1; column >= kept; column--) {
            listed.add(column);
        }
        byte[][] values = new byte[listed.size()][];
        Arrays.setAll(values, i -> listed.get(i) < width ? to.cells()[listed.get(i)] : null);
        int counted = (int) listed.stream().filter(column -> column < width).count();
        Bytes kdo = header(UPDATE, 28 + Math.max(1, (counted + 7) / 8));
        kdo.u8(16, to.flags()).u8(17, lock).u8(18, to.keySlot()).u8(19, table).u16(20, slot);
        kdo.u8(22, width).u8(23, counted).u16(24, to.length() - from.length());
        markNulls(kdo, 26, Arrays.copyOf(values, counted));
        if (!vector) {
            List<byte[]> fields = withValues(values, kdo.array(), dialect.shorts(listed));
            while (undo && fields.size() > 2 && fields.get(fields.size() - 1).length == 0) {
                fields.remove(fields.size() - 1);
            }
            return fields;
        }
        return List.of(
                kdo.u8(11, kdo.u8(11) | ROW_FORMAT).array(),
                dialect.shorts(columns.subList(0, 1)),
                inRowFormat(dialect, values));
    }

    static byte[] inRowFormat(Dialect dialect, byte[][] values) {
        byte[] row = new RowPiece(0, values).encode(dialect.rows().block().order(), 0, new byte[0]);
        return Arrays.copyOfRange(row, 3, row.length);
    }

    public List<byte[]> insertMany(List<Integer> slots, List<Piece> pieces) {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        pieces.forEach(piece -> rows.writeBytes(piece.encode(dialect.rows())));
        byte[] sizes = dialect.shorts(pieces.stream().map(Piece::length).toList());
        return List.of(many(INSERT_MANY, slots), sizes, rows.toByteArray());
    }

    public List<byte[]> deleteMany(List<Integer> slots) {
        return List.of(many(DELETE_MANY, slots));
    }

    /** An operation of which only the common header is known. */
    public List<byte[]> other(int operation) {
        return List.of(header(operation, 24).array());
    }

    private byte[] many(int operation, List<Integer> slots) {
        Bytes kdo = header(operation, 22 + 2 * slots.size());
        return kdo.u8(16, table)
                .u8(17, lock)
                .u8(18, slots.size())
                .put(20, dialect.shorts(slots))
                .array();
    }

    private List<byte[]> whole(int operation, int slot, Piece piece) {
        Bytes kdo = header(operation, 48 + (piece.cells().length + 7) / 8);
        kdo.u8(16, piece.flags())
                .u8(17, lock)
                .u8(18, piece.cells().length)
                .u8(19, piece.is(RowPiece.MEMBER) ? piece.keySlot() : JUNK);
        address(kdo, 20, piece.head() == 0 ? JUNK_ADDRESS : piece.head());
        address(kdo, 28, piece.next() == 0 ? JUNK_ADDRESS : piece.next())
                .u16(40, piece.length())
                .u16(42, slot)
                .u8(44, table);
        markNulls(kdo, 45, piece.cells());
        return withValues(piece.cells(), kdo.array());
    }

    Bytes header(int operation, int length) {
        Bytes kdo = dialect.field(length).u32(0, block, segmentHeader).u16(8, 0x12FF);
        return kdo.u8(10, operation | (undo ? UNDO : 0)).u8(11, 1).u8(12, itl);
    }

    private static Bytes address(Bytes kdo, int at, long address) {
        return kdo.u32(at, RowAddress.block(address)).u16(at + 4, RowAddress.slot(address));
    }

    private static void markNulls(Bytes kdo, int at, byte[][] values) {
        for (int i = 0; i < values.length; i++) {
            kdo.u8(at + i / 8, kdo.u8(at + i / 8) | (values[i] == null ? 1 << (i % 8) : 0));
        }
        int last = at + values.length / 8;
        kdo.u8(last, kdo.u8(last) | (JUNK << (values.length % 8)));
    }

    private static List<byte[]> withValues(byte[][] values, byte[]... leading) {
        List<byte[]> fields = new ArrayList<>(List.of(leading));
        for (byte[] value : values) {
            fields.add(value == null ? new byte[0] : value);
        }
        return fields;
    }
}
