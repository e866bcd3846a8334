package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.undo.UndoSegment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopierTest {
    @TempDir
    Path folder;

    @Test
    void aBusyCopyHasWellFormedBlocksOfManyMomentsAndStates() {
        History history = new Scenario(11).blockSizes(2048, 2048).steps(900).run(folder);
        Copy copy = history.busyCopy(history.scnAt(0.7), history.lastScn())
                .undoLast()
                .writeTo(folder.resolve("copy"));
        StoredDatabase stored = new StoredDatabase(history, copy);
        Set<String> seen = new HashSet<>();
        for (LiveTable table : history.server.tables) {
            for (Block block : table.heap().space().blocks()) {
                Copy.File file = copy.files().stream()
                        .filter(each -> each.path()
                                .endsWith(block.file().datafile().path().getFileName()))
                        .findFirst()
                        .orElseThrow();
                Bytes bytes = stored.read(block);
                long scn = BlockFormat.scnOf(bytes.buffer());
                if (bytes.u8(0) == BlockType.DATA) {
                    assertThat(scn).isLessThanOrEqualTo(file.highestScn());
                    seen.add(scn > file.checkpoint() ? "newer" : "older");
                    checkDataBlock(bytes, seen);
                }
            }
        }
        assertThat(seen).contains("newer", "older", "undecided", "U", "C", "CU", "added entry", "free slot", "deleted");
        assertThat(copy.files().get(copy.files().size() - 1).undo()).isTrue();
    }

    @Test
    void leavingOutCommittedUndoLeavesOutMostUndoBlocks() {
        History history = new Scenario(12).run(folder);
        long all = undoBlocks(history, history.quietCopy(history.lastScn()), "all");
        long needed = undoBlocks(history, history.quietCopy(history.lastScn()).withoutCommittedUndo(), "needed");
        assertThat(needed).isBetween(1L, all / 2);
    }

    @Test
    void theSameSeedGivesTheSameBytes() throws IOException {
        List<List<Path>> runs = new ArrayList<>();
        for (String name : List.of("a", "b")) {
            History history =
                    new Scenario(13).steps(150).with(Activity.values()).run(folder.resolve(name));
            List<Path> paths = new ArrayList<>(history.busyCopy(history.scnAt(0.5), history.lastScn())
                    .writeTo(folder.resolve(name))
                    .paths());
            history.writeLogs(folder.resolve(name)).forEach(log -> paths.add(log.path()));
            runs.add(paths);
        }
        for (int i = 0; i < runs.get(0).size(); i++) {
            assertThat(Files.mismatch(runs.get(0).get(i), runs.get(1).get(i))).isEqualTo(-1);
        }
    }

    private long undoBlocks(History history, Copier copier, String name) {
        StoredDatabase stored = new StoredDatabase(history, copier.writeTo(folder.resolve(name)));
        return history.server.tenants().stream()
                .flatMap(tenant -> tenant.files.stream())
                .filter(file -> Tenant.isUndoTablespace(file.datafile().tablespace()))
                .flatMap(file -> file.cached().stream())
                .filter(block -> UndoSegment.isUndoBlock(stored.read(block)))
                .count();
    }

    private static void checkDataBlock(Bytes block, Set<String> seen) {
        assertThat(BlockFormat.xorOfWords(block.buffer(), 0, block.length())).isZero();
        assertThat(block.u32(block.length() - 4)).isEqualTo(block.u32(8) << 16 | block.u8(0) << 8 | block.u8(14));
        int itls = block.u16(36) & 0xFF;
        int base = 44 + 24 * itls + (block.u8(38) == 0x32 ? 8 : 0);
        int slots = block.u16(base + 2);
        int directory = base + 14 + 4 * block.u8(base + 1);
        assertThat(base + block.u16(base + 6)).isEqualTo(directory + 2 * slots);
        assertThat(block.u16(base + 8)).isBetween(block.u16(base + 6), block.length() - 4 - base);
        Set<Integer> free = new HashSet<>();
        for (int slot = block.u16(base + 4); slot != 0xFFFF; slot = block.u16(directory + 2 * slot)) {
            assertThat(free.add(slot)).isTrue();
            seen.add("free slot");
        }
        int[] locks = new int[itls + 1];
        IntStream.range(0, slots)
                .filter(slot -> !free.contains(slot))
                .map(slot -> block.u16(directory + 2 * slot))
                .forEach(offset -> {
                    assertThat(offset).isGreaterThanOrEqualTo(block.u16(base + 8));
                    locks[block.u8(base + offset + 1)]++;
                    seen.add((block.u8(base + offset) & RowPiece.DELETED) != 0 ? "deleted" : "row");
                });
        for (int itl = 1; itl <= itls; itl++) {
            int flags = block.u16(44 + 24 * (itl - 1) + 16);
            boolean cleaned = (flags & Itl.CLEANED) != 0;
            assertThat(locks[itl]).isEqualTo(cleaned ? 0 : flags & 0x0FFF);
            String state = (cleaned ? "C" : "") + ((flags & Itl.COMMITTED) != 0 ? "U" : "");
            seen.add(state.isEmpty() && locks[itl] > 0 ? "undecided" : state);
        }
        seen.add(itls > 3 ? "added entry" : "first entries");
    }
}
