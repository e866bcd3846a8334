package io.github.unrman.testdata.history.change;

import io.github.unrman.testdata.block.RowAddress;
import java.util.Arrays;
import java.util.List;

/** A row change as its fields have it, KTB first. Doing, undoing and redoing all apply it from these bytes. */
public final class RowChange {
    public static final int LOG_COLUMNS = 16;

    private static final int VALUES = 2;

    private final Dialect dialect;
    private final List<byte[]> fields;
    private final Bytes kdo;

    public RowChange(Dialect dialect, List<byte[]> fields) {
        this.dialect = dialect;
        this.fields = fields;
        kdo = dialect.wrap(fields.get(1));
    }

    public int block() {
        return kdo.u32(0);
    }

    public int operation() {
        return kdo.u8(10) & 0x1F;
    }

    /** The fields without any supplemental ones. */
    public List<byte[]> fields() {
        int values = switch (operation()) {
            case Kdo.INSERT, Kdo.OVERWRITE -> isCompressed() ? 1 : kdo.u8(18);
            case Kdo.UPDATE -> 1 + (rowFormat() ? 1 : storedValues());
            case Kdo.INSERT_MANY -> 2;
            case ArrayLayout.OPERATION -> fields.size() - VALUES;
            default -> 0;
        };
        return fields.subList(0, VALUES + values);
    }

    public void apply(Bytes block) {
        Page page = new Page(block, dialect.rows());
        Ktb ktb = new Ktb(dialect);
        int itl = kdo.u8(12);
        ktb.applyBeforeRow(dialect.wrap(fields.get(0)), page, itl);
        int before = page.charged();
        changeRows(page);
        int freed = before - page.charged();
        if (undo() ? freed < 0 : freed > 0) {
            page.itls().addCredit(itl, freed);
        }
        ktb.applyAfterRow(dialect.wrap(fields.get(0)), page, itl);
        page.write();
    }

    private boolean isCompressed() {
        return (operation() == Kdo.INSERT || operation() == Kdo.OVERWRITE)
                && kdo.u8(18) > 0
                && fields.get(VALUES).length == kdo.u16(40);
    }

    private void changeRows(Page page) {
        if (isCompressed()) {
            page.put(
                    kdo.u8(44),
                    kdo.u16(42),
                    dialect.wrap(fields.get(VALUES).clone()).u8(1, kdo.u8(17)).array());
            return;
        }
        switch (operation()) {
            case Kdo.INSERT -> insert(page, kdo.u8(44), kdo.u16(42), wholePiece());
            case Kdo.OVERWRITE -> page.put(kdo.u8(44), kdo.u16(42), wholePiece());
            case Kdo.DELETE -> delete(page, kdo.u8(18), kdo.u16(16));
            case Kdo.LOCK -> page.setLock(kdo.u8(18), kdo.u16(16), kdo.u8(19));
            case Kdo.UPDATE -> update(page, kdo.u8(19), kdo.u16(20));
            case Kdo.CHANGE_NEXT -> {
                Piece piece = page.piece(kdo.u8(27), kdo.u16(24));
                page.put(kdo.u8(27), kdo.u16(24), piece.leadingTo(address(16)).lockedBy(kdo.u8(28)));
            }
            case LOG_COLUMNS -> {}
            case ArrayLayout.OPERATION -> dialect.arrays().apply(dialect, fields.subList(1, fields.size()), page);
            case Kdo.INSERT_MANY -> insertMany(page);
            case Kdo.DELETE_MANY -> {
                for (int i = 0; i < kdo.u8(18); i++) {
                    delete(page, kdo.u8(16), kdo.u16(20 + 2 * i));
                }
            }
            default -> throw new IllegalArgumentException("no row operation " + operation());
        }
    }

    private static void insert(Page page, int table, int slot, Piece piece) {
        page.put(table, slot, piece);
        page.count(piece, 1);
    }

    private void insertMany(Page page) {
        Bytes sizes = dialect.wrap(fields.get(VALUES));
        Bytes rows = dialect.wrap(fields.get(VALUES + 1));
        int at = 0;
        for (int i = 0; i < kdo.u8(18); i++) {
            insert(
                    page,
                    kdo.u8(16),
                    kdo.u16(20 + 2 * i),
                    Piece.read(rows, at, dialect.rows()).lockedBy(kdo.u8(17)));
            at += sizes.u16(2 * i);
        }
    }

    private void delete(Page page, int table, int slot) {
        if (!page.compressed()) {
            page.count(page.piece(table, slot), -1);
        }
        if (undo()) {
            page.free(table, slot);
        } else {
            page.markDeleted(table, slot, kdo.u8(12));
        }
    }

    private void update(Page page, int table, int slot) {
        Bytes columns = dialect.wrap(fields.get(VALUES));
        int count = kdo.u8(23);
        byte[][] values = rowFormat()
                ? Piece.readCells(dialect.wrap(fields.get(VALUES + 1)), 0, count)
                : Arrays.copyOf(values(VALUES + 1, storedValues()), count);
        Piece piece = page.piece(table, slot);
        byte[][] cells = Arrays.copyOf(piece.cells(), kdo.u8(22));
        for (int i = 0; i < count; i++) {
            int column = rowFormat() ? columns.u16(0) + i : columns.u16(2 * i);
            if (column < cells.length) {
                cells[column] = values[i];
            }
        }
        page.put(table, slot, piece.holding(cells).lockedBy(kdo.u8(17)));
    }

    /** The NULLs that end an update's list need have no field. */
    private int storedValues() {
        int count = kdo.u8(23);
        while (count > 0 && (kdo.u8(26 + (count - 1) / 8) >> (count - 1) % 8 & 1) != 0) {
            count--;
        }
        return count;
    }

    private Piece wholePiece() {
        return new Piece(kdo.u8(16), kdo.u8(17), kdo.u8(19), address(20), address(28), values(VALUES, kdo.u8(18)));
    }

    private byte[][] values(int first, int count) {
        byte[][] values = new byte[count][];
        Arrays.setAll(values, i -> fields.get(first + i).length == 0 ? null : fields.get(first + i));
        return values;
    }

    private long address(int at) {
        return RowAddress.of(kdo.u32(at), kdo.u16(at + 4));
    }

    private boolean undo() {
        return (kdo.u8(10) & Kdo.UNDO) != 0;
    }

    private boolean rowFormat() {
        return (kdo.u8(11) & Kdo.ROW_FORMAT) != 0;
    }
}
