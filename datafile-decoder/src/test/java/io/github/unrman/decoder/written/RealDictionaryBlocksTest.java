package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Block;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Three dictionary blocks of Oracle 11.2 survive, but for their first 118 bytes, in the free space of a real datafile.
 * With those rebuilt they take the places of blocks of a synthetic SYSTEM tablespace.
 */
class RealDictionaryBlocksTest extends WrittenTest {
    private static final int BASE = 92;
    private static final int LOST = 118;

    private final Database db =
            new Database("XE").release(Release.V11_2).checkpoint(2_033_505, LocalDateTime.of(2020, 7, 1, 0, 0));

    @Test
    void theyGiveADroppedTableItsColumnsAndItsSegment() {
        Path real = Corpus.path("real/datafiles/TS_LIVRARIA.DBF");
        MemoryBlocks stale = MemoryBlocks.of(List.of(real));
        long created = stale.datafiles().get(0).header().creationScn();
        db.root().dictionaryRow("ts$", Map.of("ts#", 10, "name", "TS_LIVRARIA", "online$", 1, "blocksize", 8192));
        db.root()
                .dictionaryRow(
                        "file$",
                        Map.of("file#", 9, "status$", 2, "ts#", 10, "relfile#", 9, "crscnwrp", 0, "crscnbas", created));
        // Their rows fill the middle blocks, which can then be spared.
        IntStream.range(0, 2000).forEach(i -> db.table("APP.FILLER" + i, COLUMNS));
        write(db);
        MemoryBlocks blocks = MemoryBlocks.of(
                Stream.concat(written.paths().stream(), Stream.of(real)).toList());
        graft(blocks, "tab$", stale.raw(9, 116), 18, 104, 0, 10, 10, 5, 15, 0);
        graft(blocks, "seg$", stale.raw(9, 108), 3, 70, 0, 35, 35, 0, 35, 35);
        graft(blocks, "obj$", stale.raw(9, 228), 1, 74, 0, 74, -1, -1, -1, -1);

        var container = Rows.containers(blocks).get(0);
        String name = "BIN$Kk+UUmsWRHy7HmuM1RqaVg==$0";
        TableDefinition table = Rows.define(container, name);
        assertThat(table.name().objectId()).isEqualTo(20977);
        assertThat(table.columns())
                .extracting(column -> column.name() + " " + column.type())
                .containsExactly(
                        "LIV_ISBN NUMBER(15)",
                        "EXE_ID INTEGER",
                        "EXE_PAGINAS INTEGER",
                        "EXE_IDIOMA VARCHAR2(30)",
                        "EXE_PAIS VARCHAR2(30)",
                        "EXE_ACABAMENTO VARCHAR2(30)",
                        "FOR_ID INTEGER");
        assertThat(table.partitions().get(0).segment().headerRdba()).isEqualTo(9 << 22 | 130);
        assertThat(container.tables(each -> each.objectId() == 20977).get(0).bytes())
                .isEqualTo(8 * 8192);
        Rows rows = Rows.ofTable(blocks, name);
        assertThat(rows.lines()).isEmpty();
        assertThat(rows.report().exact()).isTrue();
    }

    /** Overwrites the middle block of a dictionary table, keeping its headers. The words are the lost directory entries. */
    private void graft(MemoryBlocks blocks, String table, Block stale, int tables, int slots, int... words) {
        List<WrittenBlock> own = written.dictionary(db.root(), table).blocks();
        WrittenBlock middle = own.get(own.size() / 2);
        blocks.edit(middle.file().number(), middle.number(), block -> {
            short freeBegin = (short) (14 + 4 * tables + 2 * slots);
            block.putShort(36, (short) 2).put(44, new byte[LOST - 44]);
            block.put(BASE + 1, (byte) tables).putShort(BASE + 2, (short) slots);
            block.putShort(BASE + 6, freeBegin).putShort(BASE + 8, freeBegin);
            // The count of free space is lost, so it is made to claim nothing.
            block.putShort(BASE + 12, (short) stale.size());
            for (int i = 0; i < words.length; i++) {
                block.putShort(BASE + 14 + 2 * i, (short) words[i]);
            }
            block.put(LOST, stale.data(), stale.offset() + LOST, stale.size() - LOST);
        });
    }
}
