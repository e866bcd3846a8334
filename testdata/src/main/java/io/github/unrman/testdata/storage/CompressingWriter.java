package io.github.unrman.testdata.storage;

import io.github.unrman.testdata.block.DataBlock;
import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.block.SymbolTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Basic and OLTP compression. Every fourth block is plain, as is that of any row that is not in one piece. */
public final class CompressingWriter implements RowSink {
    /**
     * Which of the known forms the blocks take.
     *
     * @param withLead whether blocks have fcls entries, and rows a fourth header byte
     * @param permuted whether each block stores the columns in an order of its own
     */
    public record Style(boolean oltp, boolean withLead, boolean permuted) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Row(byte[][] cells, RowState state, LongConsumer placed) {}

    private static final int OLTP_BLOCK = 0x02;
    private static final int FIXED_HEADER_BYTES = 8;
    /** More than the headers of any block take, with a few ITL entries. */
    private static final int BLOCK_OVERHEAD = 500;

    private final HeapBlocks blocks;
    private final HeapWriter plain;
    private final Style style;
    private final int room;
    private final List<Row> pending = new ArrayList<>();
    private final Set<ByteBuffer> pendingValues = new HashSet<>();
    private int leastBytes;
    private int compressedBlocks;
    private int plainRowsDue;

    public CompressingWriter(HeapBlocks blocks, Style style) {
        if (blocks.format().rowScnBytes() != 0) {
            throw new IllegalArgumentException("the layout of compressed rows with row SCNs is not known");
        }
        this.blocks = blocks;
        this.style = style;
        plain = new HeapWriter(blocks, 10);
        room = blocks.format().block().size() - BLOCK_OVERHEAD;
    }

    @Override
    public void insert(byte[][] cells, RowState state, LongConsumer placed) {
        boolean inPieces = state.migrated() || state.chained() || !new RowPiece(0, cells).fits(room / 2);
        if (inPieces || state.update() != null || plainRowsDue > 0) {
            drain();
            plainRowsDue = Math.max(0, plainRowsDue - 1);
            plain.insert(cells, state, placed);
            return;
        }
        hold(new Row(cells, state, placed));
        if (leastBytes > room) {
            int rows = writeBlock();
            plainRowsDue = ++compressedBlocks % 3 == 0 ? 1 + rows / 8 : 0;
        }
    }

    @Override
    public void finish() {
        drain();
        plain.finish();
    }

    private void hold(Row row) {
        pending.add(row);
        leastBytes += DataBlock.cost(4 + row.cells().length);
        for (byte[] cell : row.cells()) {
            leastBytes += cell != null && pendingValues.add(ByteBuffer.wrap(cell)) ? cell.length : 0;
        }
    }

    private void drain() {
        while (!pending.isEmpty()) {
            writeBlock();
        }
    }

    /** Writes as many of the pending rows as fit, and returns how many. */
    private int writeBlock() {
        plain.endBlock();
        OpenBlock block = blocks.open(2, DataBlock.COMPRESSED | (style.oltp() ? OLTP_BLOCK : 0));
        List<Integer> order = new ArrayList<>(
                IntStream.range(0, pending.get(0).cells().length).boxed().toList());
        if (style.permuted()) {
            Collections.shuffle(order.subList(0, permutedColumns(block, order)), new Random(block.address));
        }
        int count = pending.size();
        while (!fill(block, pending.subList(0, count), order)) {
            count -= 1 + count / 16;
        }
        block.write();
        List<Row> left = List.copyOf(pending.subList(count, pending.size()));
        pending.clear();
        pendingValues.clear();
        leastBytes = 0;
        left.forEach(this::hold);
        return count;
    }

    /** Leaves the block alone if the rows do not fit. */
    private boolean fill(OpenBlock block, List<Row> rows, List<Integer> order) {
        List<byte[][]> stored = rows.stream()
                .map(row -> RowPiece.whole(
                                order.stream().map(i -> row.cells()[i]).toArray(byte[][]::new))
                        .cells())
                .toList();
        SymbolTable table = new SymbolTable(stored);
        List<byte[]> bodies = stored.stream()
                .map(cells -> table.encodeRow(cells, style.withLead()))
                .toList();
        List<byte[]> symbols = table.encodeSymbols();
        if (Stream.concat(bodies.stream(), symbols.stream())
                        .mapToInt(item -> DataBlock.cost(2 + item.length))
                        .sum()
                > room) {
            return false;
        }
        block.data.extendHeader(header(table, order.subList(0, permutedColumns(block, order))));
        symbols.forEach(symbol -> block.data.add(0, symbol));
        for (int i = 0; i < rows.size(); i++) {
            RowState state = rows.get(i).state();
            ByteBuffer piece = ByteBuffer.allocate(2 + bodies.get(i).length);
            piece.put((byte) (RowPiece.WHOLE | state.flags()))
                    .put((byte) block.admit(state))
                    .put(bodies.get(i));
            rows.get(i).placed().accept(RowAddress.of(block.address, block.data.add(1, piece.array())));
        }
        return true;
    }

    /** Every other block was compressed before the table got its last column. */
    private int permutedColumns(OpenBlock block, List<Integer> order) {
        return style.permuted() ? order.size() - block.address % 2 : 0;
    }

    /** Eight fixed bytes, the fcls entries, and the place of each permuted column. */
    private byte[] header(SymbolTable table, List<Integer> order) {
        int fcls = style.withLead() ? 4 : 0;
        int flags = (style.oltp() ? 0x2D : 0x01) | (style.permuted() ? 0x02 : 0);
        ByteBuffer header = ByteBuffer.allocate(FIXED_HEADER_BYTES + 2 * fcls + order.size() + order.size() % 2)
                .order(blocks.format().block().order());
        header.put((byte) (style.oltp() ? 1 : 0)).put((byte) 0).putShort((short) table.runCount());
        header.put((byte) flags).put((byte) fcls).put((byte) order.size()).put((byte) 0);
        for (int i = 0; i < fcls; i++) {
            header.putShort((short) (i == 0 ? 0 : 0x8000));
        }
        for (int column = 0; column < order.size(); column++) {
            header.put((byte) order.indexOf(column));
        }
        return header.array();
    }
}
