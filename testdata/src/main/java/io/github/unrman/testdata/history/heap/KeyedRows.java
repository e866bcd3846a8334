package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.Entry;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.space.Busy;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * An index-organized table whose key is its first column or two, which are short. A row is named by that key's bytes.
 *
 * @param overflow holds the columns after the first {@link #INDEX_COLUMNS}, if there is one
 */
public record KeyedRows(
        Dialect dialect,
        Tree tree,
        int keyColumns,
        @Nullable Heap overflow) implements RowStore {
    public static final int INDEX_COLUMNS = 3;

    public long rowOf(byte[][] cells) {
        long row = 0;
        for (int i = 0; i < keyColumns; i++) {
            row = row << Integer.SIZE | new BigInteger(1, cells[i]).longValueExact();
        }
        return row;
    }

    @Override
    public long insert(Transaction transaction, byte[][] cells) {
        long row = rowOf(cells);
        tree.insert(transaction, key(row), store(transaction, cells));
        return row;
    }

    /** Inserts rows that are in key order by one change, where it can. */
    public List<Long> insertMany(Transaction transaction, List<byte[][]> rows) {
        List<Long> names = rows.stream().map(cells -> rowOf(cells)).toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw new Busy("the key is taken");
        }
        tree.insertAll(
                transaction,
                rows.stream()
                        .map(cells -> new Entry(false, 0, key(rowOf(cells)), store(transaction, cells)))
                        .sorted(Comparator.comparing(Entry::key, Entry::compare))
                        .toList());
        return names;
    }

    @Override
    public void update(Transaction transaction, long row, SortedMap<Integer, byte[]> values) {
        lock(transaction, row);
        Piece head = head(row);
        List<byte[]> cells = new ArrayList<>(Collections.nCopies(keyColumns, null));
        cells.addAll(Arrays.asList(head.cells()));
        cells.addAll(Arrays.asList(removeTail(transaction, head)));
        values.forEach((column, value) -> {
            cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), null));
            cells.set(column, value.length == 0 ? null : value);
        });
        byte[] piece = store(transaction, cells.toArray(byte[][]::new));
        boolean whole = head.is(RowPiece.LAST) && (piece[0] & RowPiece.LAST) != 0;
        tree.update(
                transaction,
                key(row),
                piece,
                whole && transaction.instance().random().nextBoolean());
    }

    @Override
    public void delete(Transaction transaction, long row) {
        Piece head = head(row);
        tree.delete(transaction, key(row));
        removeTail(transaction, head);
    }

    @Override
    public void lock(Transaction transaction, long row) {
        tree.update(transaction, key(row), new byte[0], false);
    }

    /** It has no ROWID of the usual kind, so this only tells its rows apart. */
    @Override
    public String rowId(long row) {
        return "key " + row;
    }

    @Override
    public List<Target> blocks() {
        return tree.blocks();
    }

    private Piece head(long row) {
        return Piece.read(dialect.wrap(Objects.requireNonNull(tree.value(key(row)))), 0, dialect.rows());
    }

    /** Stores what overflows, and returns the piece for the index. */
    private byte[] store(Transaction transaction, byte[][] cells) {
        RowPiece row = RowPiece.whole(Arrays.copyOfRange(cells, keyColumns, cells.length));
        int kept = INDEX_COLUMNS - keyColumns;
        if (overflow == null || row.cells().length <= kept) {
            return dialect.rows().encode(row, 0, 0, 0, 0);
        }
        RowPiece tail = new RowPiece(RowPiece.LAST, Arrays.copyOfRange(row.cells(), kept, row.cells().length));
        long next = statement(overflow, transaction, Supplement.INSERT).insertPieces(List.of(tail), 0, 0);
        return dialect.rows()
                .encode(new RowPiece(RowPiece.HEAD | RowPiece.FIRST, Arrays.copyOf(row.cells(), kept)), 0, 0, next, 0);
    }

    private byte[][] removeTail(Transaction transaction, Piece head) {
        if (overflow == null || head.is(RowPiece.LAST)) {
            return new byte[0][];
        }
        Chain.Link tail = overflow.chain(head.next()).head();
        statement(overflow, transaction, Supplement.DELETE)
                .change(tail, Edit.delete(0, tail.slot(), tail.piece()), true);
        return tail.piece().cells();
    }

    private RowStatement statement(Heap heap, Transaction transaction, int kind) {
        return new RowStatement(heap, transaction, new Supplement(dialect, kind, 0, new byte[0][]));
    }

    private byte[] key(long row) {
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        for (int i = keyColumns - 1; i >= 0; i--) {
            byte[] signed = BigInteger.valueOf((row >>> (Integer.SIZE * i)) & 0xFFFFFFFFL)
                    .toByteArray();
            // A positive NUMBER starts with its top bit set, so the sign takes a byte, which becomes the length.
            signed[0] = (byte) (signed.length - 1);
            key.writeBytes(signed);
        }
        return key.toByteArray();
    }
}
