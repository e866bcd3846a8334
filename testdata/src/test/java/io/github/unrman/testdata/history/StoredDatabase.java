package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.RowChange;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.heap.Chain;
import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.space.ExtentMap;
import io.github.unrman.testdata.history.space.FileSpace;
import io.github.unrman.testdata.history.space.Run;
import io.github.unrman.testdata.history.undo.TransactionTable;
import io.github.unrman.testdata.history.undo.UndoRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Reads a copy's tables from its files alone, rolling back the open transactions by their undo. */
final class StoredDatabase {
    private final History history;
    private final Copy copy;
    private final Map<List<Integer>, Bytes> rolledBack = new HashMap<>();
    private int undoneRecords;

    StoredDatabase(History history, Copy copy) {
        this.history = history;
        this.copy = copy;
    }

    int undoneRecords() {
        return undoneRecords;
    }

    /** By ROWID without its data object id. */
    Map<String, List<String>> rows(LiveTable table) {
        Heap heap = table.heap();
        FileSpace files = heap.space().files();
        IntFunction<Page> pages = address ->
                new Page(committed(files.block(address)), heap.dialect().rows());
        Map<String, List<String>> rows = new HashMap<>();
        for (int address : dataBlocks(files, read(heap.space().header()))) {
            for (long head : Chain.heads(pages.apply(address), heap.table(), address)) {
                rows.put(
                        heap.rowId(head).substring(6),
                        text(Chain.read(pages, heap.table(), head, heap.keyColumns())
                                .cells()));
            }
        }
        return rows;
    }

    static Map<String, List<String>> expected(TableModel table, long scn) {
        return table.rowsAt(scn).stream()
                .collect(Collectors.toMap(row -> row.rowId().substring(6), row -> text(Cells.row(row.values()))));
    }

    Bytes read(Block block) {
        Path name = block.file().datafile().path().getFileName();
        Path path = copy.paths(file -> file.path().getFileName().equals(name)).get(0);
        ByteBuffer bytes = ByteBuffer.allocate(block.bytes().length());
        try (FileChannel in = FileChannel.open(path)) {
            in.read(bytes, (long) block.number() * bytes.capacity());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Bytes(block.bytes().format(), bytes.array());
    }

    /** Those below the high-water mark that the bitmaps, if any, call formatted. */
    private List<Integer> dataBlocks(FileSpace files, Bytes header) {
        boolean bitmaps = header.u8(0) == BlockType.ASSM_HEADER;
        List<Run> extents = new ExtentMap(header).extents();
        List<Integer> addresses = new ArrayList<>();
        for (int i = 0; i <= header.u32(48); i++) {
            int end = i == header.u32(48) ? header.u32(60) : extents.get(i).end();
            for (int address = extents.get(i).address(); address < end; address++) {
                Bytes block = read(files.block(address));
                if (!bitmaps
                        || (block.u8(0) == BlockType.DATA
                                && formatted(
                                        read(files.block(header.u32(new ExtentMap(header).end() + 8 * i))), address))) {
                    assertThat(block.u32(24)).isEqualTo(header.u32(bitmaps ? 272 : 100));
                    addresses.add(address);
                }
            }
        }
        return addresses;
    }

    private static boolean formatted(Bytes bitmap, int address) {
        int range = new Run(bitmap.u32(204), bitmap.u32(208)).contains(address) ? 204 : 216;
        int index = bitmap.u32(range + 8) + address - bitmap.u32(range);
        return (bitmap.u8(396 + index / 2) & (index % 2 == 0 ? 0xF0 : 0x0F)) != 0;
    }

    private Bytes committed(Block block) {
        return rolledBack.computeIfAbsent(List.of(block.file().datafile().number(), block.number()), key -> {
            Bytes bytes = read(block);
            ItlList itls = new ItlList(bytes);
            for (int itl = 1; itl <= itls.count(); itl++) {
                while (!itls.unused(itl) && !itls.committed(itl) && undoIfOpen(bytes, itls.xid(itl), itls.uba(itl))) {
                    undoneRecords++;
                }
            }
            return bytes;
        });
    }

    private boolean undoIfOpen(Bytes block, Xid xid, Uba uba) {
        Block header =
                history.server.home.instances.get(0).all().get(xid.segment()).header();
        if (new TransactionTable(read(header)).ending(xid) != null) {
            return false;
        }
        FileSpace files = new FileSpace(List.of(header.file()));
        IntFunction<Bytes> undoBlocks = address -> read(files.block(address));
        UndoRecord record = UndoRecord.read(undoBlocks, uba);
        RowChange change = new RowChange(history.server.dialect, record.wholeBody(undoBlocks));
        assertThat(record.is(UndoRecord.APPLIED)).isFalse();
        assertThat(change.block()).isEqualTo(block.u32(4));
        change.apply(block);
        return true;
    }

    private static List<String> text(byte[][] cells) {
        return Arrays.stream(RowPiece.whole(cells).cells())
                .map(cell -> cell == null ? "NULL" : java.util.HexFormat.of().formatHex(cell))
                .toList();
    }
}
