package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.model.RowId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation on row pieces (KDO), the same in undo and redo. Source: real records of 19c and 23ai; for locks, vector updates and multi-row changes, OpenLogReplicator.
 *
 * @param values the fields after it, which may end in those of supplemental logging
 */
public record RowChange(Block field, List<Block> values) {
    public static final int INSERT = 2;
    public static final int DELETE = 3;
    public static final int LOCK = 4;
    public static final int UPDATE = 5;
    public static final int OVERWRITE = 6;
    public static final int CHANGE_NEXT_ADDRESS = 8;
    public static final int LINK_KEYS = 10;
    public static final int INSERT_MANY = 11;
    public static final int DELETE_MANY = 12;
    public static final int LOGMINER = 16;
    public static final int LOGMINER_MORE = 17;
    public static final int UPDATE_MANY = 19;

    static final int OPERATION = 10;

    private static final int ROW_DEPENDENCIES = 0x40;
    private static final int VALUES_IN_ONE_FIELD = 0x80;

    /** From the fields of a redo change, whose first is the {@link ItlChange}. */
    public static RowChange ofRedo(List<Block> fields) {
        return new RowChange(Fields.require(fields, 1), fields.subList(2, fields.size()));
    }

    /** Whether its operation is a known one, and matches the layer and code of its redo change. */
    public boolean isUnderstoodAs(int redoOperation) {
        return operation() == (redoOperation & 0xFF)
                && (inserts() || deletes() || altersPiece() || operation() == LOCK || changesNoPiece());
    }

    public boolean inserts() {
        return operation() == INSERT || operation() == INSERT_MANY;
    }

    public boolean deletes() {
        return operation() == DELETE || operation() == DELETE_MANY;
    }

    private boolean altersPiece() {
        return operation() == UPDATE
                || operation() == OVERWRITE
                || operation() == CHANGE_NEXT_ADDRESS
                || isArrayUpdate();
    }

    public boolean isArrayUpdate() {
        return operation() == UPDATE_MANY;
    }

    public ArrayUpdate arrayUpdate() {
        return new ArrayUpdate(this);
    }

    /** Whether it could be the head of one row in an array update: some columns change, and the size does not. */
    boolean isRowOfArray() {
        return (field.u8(OPERATION) & 0x1F) == ArrayUpdate.ROW_OPERATION
                && field.u8(23) > 0
                && field.u8(23) <= field.u8(22)
                && field.u16(24) == 0;
    }

    /** Whether an update leaves this piece its flag and its count of columns. */
    boolean isShapeOf(PieceContent piece) {
        return field.u8(16) == piece.flag() && field.u8(22) == piece.columns().size();
    }

    public boolean changesNoPiece() {
        return operation() == LINK_KEYS || operation() == LOGMINER || operation() == LOGMINER_MORE;
    }

    public int rdba() {
        return field.i32(0);
    }

    public int operation() {
        int operation = field.u8(OPERATION) & 0x1F;
        return operation == ArrayUpdate.ROW_OPERATION ? UPDATE_MANY : operation;
    }

    public boolean hasRowDependencies() {
        return (field.u8(OPERATION) & ROW_DEPENDENCIES) != 0;
    }

    /** The ITL entry of its transaction, from 1. */
    public int itl() {
        return field.u8(12);
    }

    public int table() {
        return isArrayUpdate() ? arrayUpdate().row(0).table() : field.u8(tableOffset());
    }

    private int tableOffset() {
        return switch (operation()) {
            case INSERT, OVERWRITE -> 44;
            case UPDATE -> 19;
            case CHANGE_NEXT_ADDRESS -> 27;
            case INSERT_MANY, DELETE_MANY -> 16;
            default -> 18;
        };
    }

    /** How many pieces it changes. */
    public int slotCount() {
        return switch (operation()) {
            case INSERT_MANY, DELETE_MANY -> field.u8(18);
            case UPDATE_MANY -> arrayUpdate().rowCount();
            default -> 1;
        };
    }

    public int slot(int index) {
        if (isArrayUpdate()) {
            return arrayUpdate().row(index).slot(0);
        }
        return field.u16(
                switch (operation()) {
                    case INSERT, OVERWRITE -> 42;
                    case UPDATE -> 20;
                    case CHANGE_NEXT_ADDRESS -> 24;
                    case INSERT_MANY, DELETE_MANY -> 20 + 2 * index;
                    default -> 16;
                });
    }

    /** The lock byte that an insert, overwrite, update or lock leaves. */
    public int lock() {
        return field.u8(operation() == LOCK ? 19 : 17);
    }

    /** The piece of an insert or overwrite. */
    public PieceContent piece() {
        Expect.that(
                compressedPiece() == null, "a change holds a compressed row, and its block has no symbols", slot(0));
        return new PieceContent(field.u8(16), lock(), address(20), address(28), field.u8(19), columns());
    }

    /**
     * Of an insert or overwrite in a compressed block, the whole piece as the block stores it; else null. Its lock and
     * addresses are junk. No plain value is as long as its piece.
     */
    public @Nullable Block compressedPiece() {
        boolean whole = (operation() == INSERT || operation() == OVERWRITE)
                && columnCount() > 0
                && !values.isEmpty()
                && values.get(0).size() == field.u16(40);
        return whole ? values.get(0) : null;
    }

    /** The same change to another table of the block. */
    public RowChange inTable(int table) {
        Block moved = field.copy();
        moved.buffer().put(tableOffset(), (byte) table);
        return new RowChange(moved, values);
    }

    /** The same insert or overwrite, of a plain piece with these columns. */
    public RowChange withColumns(List<@Nullable Block> columns) {
        ByteBuffer plain = field.allocate(45 + (columns.size() + 7) / 8);
        plain.put(field.data(), field.offset(), 45)
                .put(18, (byte) columns.size())
                .putShort(40, (short) -1);
        List<Block> fields = new ArrayList<>();
        for (Block value : columns) {
            int at = 45 + fields.size() / 8;
            plain.put(at, (byte) (plain.get(at) | (value == null ? 1 << fields.size() % 8 : 0)));
            fields.add(value == null ? field.slice(0, 0) : value);
        }
        return new RowChange(Block.of(plain), fields);
    }

    /** Of a change of the next address. */
    public long nextAddress() {
        return address(16);
    }

    /** The pieces of a multi-row insert. */
    public List<PieceContent> pieces() {
        Block sizes = Fields.require(values, 0);
        Block rows = Fields.require(values, 1);
        List<PieceContent> pieces = new ArrayList<>();
        for (int i = 0, at = 0; i < slotCount(); at += sizes.u16(2 * i++)) {
            pieces.add(
                    hasRowDependencies()
                            ? withoutRowScn(rows.slice(at, sizes.u16(2 * i)))
                            : PieceContent.read(rows, at));
        }
        return pieces;
    }

    /** The SCN after the count of columns has six bytes, or eight from 12.2. The row's size proves which. */
    private static PieceContent withoutRowScn(Block row) {
        List<PieceContent> readings = new ArrayList<>();
        for (int scnSize = 6; scnSize <= 8; scnSize += 2) {
            try {
                Block plain = row.slice(scnSize, row.size() - scnSize).copy();
                plain.slice(0, RowPiece.HEADER_SIZE).buffer().put(row.data(), row.offset(), RowPiece.HEADER_SIZE);
                PieceContent piece = PieceContent.read(plain, 0);
                if (RowPiece.end(plain, 0) == plain.size()
                        && piece.columns().stream().allMatch(value -> value == null || value.size() > 0)) {
                    readings.add(piece);
                }
            } catch (MalformedBlock e) {
                // It has the other size.
            }
        }
        Expect.that(readings.size() == 1, "a row with its own SCN does not fit its size in one way", row.size());
        return readings.get(0);
    }

    /** A piece after this update, which cuts it to a count of columns or pads it with NULLs. */
    public PieceContent updated(PieceContent piece) {
        List<@Nullable Block> columns = Arrays.asList(new Block[field.u8(22)]);
        Collections.copy(
                columns,
                piece.columns()
                        .subList(0, Math.min(columns.size(), piece.columns().size())));
        List<@Nullable Block> changed = columns();
        for (int i = 0; i < changed.size(); i++) {
            Block numbers = Fields.require(values, 0);
            int number = isVector() ? numbers.u16(0) + i : numbers.u16(2 * i);
            if (number < columns.size()) {
                columns.set(number, changed.get(i));
            } else {
                Expect.that(changed.get(i) == null, "an update names no column of its piece", number);
            }
        }
        return piece.with(lock(), columns);
    }

    /** The fields after its own values, which supplemental logging and row dependencies add. */
    List<Block> trailingFields() {
        int own = switch (operation()) {
            case INSERT, OVERWRITE -> compressedPiece() != null ? 1 : storedColumnCount();
            case UPDATE -> 1 + (isVector() ? 1 : storedColumnCount());
            case INSERT_MANY -> 2;
            case UPDATE_MANY -> values.size();
            default -> 0;
        };
        return values.stream().skip(own).dropWhile(value -> value.size() == 0).toList();
    }

    /** Whether an update has consecutive columns in one field, as a row stores them. */
    private boolean isVector() {
        return operation() == UPDATE && (field.u8(11) & VALUES_IN_ONE_FIELD) != 0;
    }

    /** The values that it writes. NULL is null. */
    private List<@Nullable Block> columns() {
        if (isVector()) {
            return PieceContent.readColumns(Fields.require(values, 1), 0, columnCount());
        }
        List<@Nullable Block> columns = Arrays.asList(new Block[columnCount()]);
        for (int i = storedColumnCount() - 1; i >= 0; i--) {
            Block value = Fields.require(values, operation() == UPDATE ? i + 1 : i);
            Expect.that(isNull(i) == (value.size() == 0), "a change's values do not fit its bitmap of NULLs", i);
            columns.set(i, isNull(i) ? null : value);
        }
        return columns;
    }

    /** How many values it writes. */
    public int columnCount() {
        return field.u8(operation() == UPDATE ? 23 : 18);
    }

    /** NULLs at the end may have no field. */
    private int storedColumnCount() {
        int count = columnCount();
        while (count > 0 && isNull(count - 1)) {
            count--;
        }
        return count;
    }

    private boolean isNull(int column) {
        return (field.u8((operation() == UPDATE ? 26 : 45) + column / 8) >> column % 8 & 1) != 0;
    }

    private long address(int at) {
        return RowId.address(field.i32(at), field.u16(at + 4));
    }
}
