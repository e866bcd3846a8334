package io.github.unrman.testdata.block;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The symbols of one compressed block: repeated values, and repeated runs of a row's leading columns. */
public final class SymbolTable {
    private static final int LITERAL = 200;
    private static final int LONGEST_SHORT_LITERAL = 49;
    private static final int LONG_LITERAL = 0xFA;
    private static final int LONG_SYMBOL = 0xFB;
    private static final int NULL = 0xFF;
    private static final int LONGEST_RUN = 4;
    private static final int LEAST_RUN_USES = 4;
    private static final ByteBuffer NO_VALUE = ByteBuffer.allocate(0);

    /** Each symbol's columns after expansion, and its number. Those of several columns come first. */
    private final Map<List<ByteBuffer>, Integer> numbers = new LinkedHashMap<>();

    private final int runCount;
    private final int[] uses;

    /** A null cell is a NULL column. */
    public SymbolTable(List<byte[][]> rows) {
        Map<List<ByteBuffer>, Integer> runs = new LinkedHashMap<>();
        Map<List<ByteBuffer>, Integer> values = new LinkedHashMap<>();
        for (byte[][] cells : rows) {
            List<ByteBuffer> row = wrap(cells);
            for (int length = 2; length <= Math.min(LONGEST_RUN, row.size()); length++) {
                runs.merge(row.subList(0, length), 1, Integer::sum);
            }
            row.stream().filter(ByteBuffer::hasRemaining).forEach(cell -> values.merge(List.of(cell), 1, Integer::sum));
        }
        number(runs, LEAST_RUN_USES);
        runCount = numbers.size();
        number(values, 2);
        uses = new int[numbers.size()];
    }

    /** How many symbols stand for several columns. */
    public int runCount() {
        return runCount;
    }

    /**
     * A row, after its flag and lock bytes.
     *
     * @param withLead whether the number of columns that its leading symbol covers follows its number of entries
     */
    public byte[] encodeRow(byte[][] cells, boolean withLead) {
        ByteArrayOutputStream entries = new ByteArrayOutputStream();
        int lead = putEntries(wrap(cells), LONGEST_RUN, entries);
        ByteArrayOutputStream row = new ByteArrayOutputStream();
        row.write(cells.length - Math.max(0, lead - 1));
        if (withLead) {
            row.write(lead);
        }
        row.writeBytes(entries.toByteArray());
        return row.toByteArray();
    }

    /** The symbols in order, each with the number of rows and symbols that name it. Call once, after the rows. */
    public List<byte[]> encodeSymbols() {
        List<byte[]> symbols = new ArrayList<>();
        for (List<ByteBuffer> columns : numbers.keySet()) {
            ByteArrayOutputStream symbol = new ByteArrayOutputStream();
            putShort(0, symbol);
            if (columns.size() == 1) {
                putLiteral(columns.get(0), symbol);
            } else {
                symbol.write(columns.size());
                putEntries(columns, columns.size() - 1, symbol);
            }
            symbols.add(symbol.toByteArray());
        }
        for (int i = 0; i < uses.length; i++) {
            ByteBuffer.wrap(symbols.get(i)).putShort((short) uses[i]);
        }
        return symbols;
    }

    private void number(Map<List<ByteBuffer>, Integer> counts, int least) {
        counts.forEach((columns, count) -> {
            if (count >= least) {
                numbers.put(columns, numbers.size());
            }
        });
    }

    /** Returns how many columns the first entry covers if it is a symbol, otherwise 0. */
    private int putEntries(List<ByteBuffer> columns, int longestLead, ByteArrayOutputStream out) {
        int lead = Math.min(longestLead, columns.size());
        while (lead > 0 && !putSymbol(columns.subList(0, lead), out)) {
            lead--;
        }
        for (ByteBuffer column : columns.subList(lead, columns.size())) {
            if (!putSymbol(List.of(column), out)) {
                putLiteral(column, out);
            }
        }
        return lead;
    }

    private boolean putSymbol(List<ByteBuffer> columns, ByteArrayOutputStream out) {
        Integer number = numbers.get(columns);
        if (number == null) {
            return false;
        }
        uses[number]++;
        if (number < LITERAL) {
            out.write(number);
        } else {
            out.write(LONG_SYMBOL);
            putShort(number, out);
        }
        return true;
    }

    private static void putLiteral(ByteBuffer value, ByteArrayOutputStream out) {
        byte[] bytes = new byte[value.remaining()];
        value.get(0, bytes);
        if (bytes.length > LONGEST_SHORT_LITERAL) {
            out.write(LONG_LITERAL);
            putShort(bytes.length, out);
        } else {
            out.write(bytes.length == 0 ? NULL : LITERAL + bytes.length);
        }
        out.writeBytes(bytes);
    }

    private static void putShort(int value, ByteArrayOutputStream out) {
        out.write(value >>> 8);
        out.write(value);
    }

    private static List<ByteBuffer> wrap(byte[][] cells) {
        return Arrays.stream(cells)
                .map(cell -> cell == null ? NO_VALUE : ByteBuffer.wrap(cell))
                .toList();
    }
}
