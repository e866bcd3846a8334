package io.github.unrman.testdata.history.change;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One way in which an array update (11.19) could be laid out. No bytes of it are known, only that its three, five or
 * seven fields hold 64, 60 or 56 bytes beside the values of one row. The family has every order of those fields.
 *
 * @param parts the fields after the first
 * @param perRow whether each row repeats them, or each field holds all rows' parts
 * @param byOffset whether the first column is given by its byte offset in the first row, or by its number
 */
public record ArrayLayout(List<Part> parts, boolean perRow, boolean byOffset) {
    public static final int OPERATION = 19;

    private static final int ROW_OPERATION = 21;
    private static final int COUNT = 18;
    /** With three fields, the first has the column. */
    private static final int COLUMN = 24;

    /** What a field holds. */
    public enum Part {
        HEAD,
        VALUES,
        SLOT,
        COLUMN,
        EMPTY
    }

    /** One row of an update. */
    public record Row(int slot, Piece piece) {}

    public static ArrayLayout any(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Part> parts = new ArrayList<>();
        for (Part part : List.of(Part.HEAD, Part.VALUES, Part.SLOT, Part.COLUMN, Part.EMPTY, Part.EMPTY)
                .subList(0, 2 * random.nextInt(1, 4))) {
            parts.add(random.nextInt(parts.size() + 1), part);
        }
        return new ArrayLayout(parts, random.nextBoolean(), random.nextBoolean());
    }

    /** The fields that set {@code width} columns, from {@code column}, to the values that the rows hold. */
    public List<byte[]> write(Kdo kdo, List<Row> rows, int column, int width) {
        Dialect dialect = kdo.dialect();
        int place = byOffset ? run(dialect, rows.get(0).piece(), 0, column).length : column;
        Bytes first = kdo.header(OPERATION, parts.size() == 2 ? 32 : 20).u8(COUNT, rows.size());
        List<byte[]> fields = new ArrayList<>(List.of((parts.size() == 2 ? first.u16(COLUMN, place) : first).array()));
        for (List<Row> group : perRow ? rows.stream().map(List::of).toList() : List.of(rows)) {
            for (Part part : parts) {
                ByteArrayOutputStream field = new ByteArrayOutputStream();
                for (Row row : group) {
                    field.writeBytes(
                            switch (part) {
                                case HEAD -> head(kdo, row, width);
                                case VALUES -> run(dialect, row.piece(), column, width);
                                case SLOT -> dialect.shorts(List.of(row.slot()));
                                case COLUMN -> dialect.shorts(field.size() == 0 ? List.of(place) : List.of());
                                case EMPTY -> new byte[0];
                            });
                }
                fields.add(field.toByteArray());
            }
        }
        return fields;
    }

    /** Makes the change that {@link #write} gave these fields. */
    void apply(Dialect dialect, List<byte[]> fields, Page page) {
        Bytes first = dialect.wrap(fields.get(0));
        int column = parts.size() == 2
                ? first.u16(COLUMN)
                : dialect.wrap(fields.get(1 + parts.indexOf(Part.COLUMN))).u16(0);
        for (int i = 0, valuesAt = 0; i < first.u8(COUNT); i++) {
            int group = 1 + (perRow ? i * parts.size() : 0);
            Bytes head = dialect.wrap(dialect.wrap(fields.get(group + parts.indexOf(Part.HEAD)))
                    .range(perRow ? 0 : i * headBytes(), headBytes()));
            Piece piece = page.piece(head.u8(19), head.u16(20));
            if (i == 0 && byOffset) {
                int offset = column;
                for (column = 0; run(dialect, piece, 0, column).length < offset; ) {
                    column++;
                }
            }
            byte[][] values = Piece.readCells(
                    dialect.wrap(fields.get(group + parts.indexOf(Part.VALUES))), valuesAt, head.u8(23));
            byte[][] cells = piece.cells().clone();
            System.arraycopy(values, 0, cells, column, values.length);
            valuesAt += perRow ? 0 : run(dialect, piece, column, values.length).length;
            page.put(head.u8(19), head.u16(20), piece.holding(cells).lockedBy(head.u8(17)));
        }
    }

    private byte[] head(Kdo kdo, Row row, int width) {
        Bytes head = kdo.header(ROW_OPERATION, headBytes()).u8(11, 1 | Kdo.ROW_FORMAT);
        // Outside clusters, printed dumps show junk for the key's slot.
        head.u8(16, row.piece().flags()).u8(17, kdo.lock()).u8(18, 204).u8(19, kdo.table());
        return head.u16(20, row.slot())
                .u8(22, row.piece().cells().length)
                .u8(23, width)
                .array();
    }

    private int headBytes() {
        return parts.size() == 6 ? 28 : 32;
    }

    private static byte[] run(Dialect dialect, Piece piece, int column, int width) {
        return Kdo.inRowFormat(dialect, Arrays.copyOfRange(piece.cells(), column, column + width));
    }
}
