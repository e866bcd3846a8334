package io.github.unrman.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.ItlEntry;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.space.SpaceHeader;
import io.github.unrman.model.RowId;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocks from published trace dumps, against what Oracle printed for them. */
class RealBlocksTest {
    private static Block block(String name) {
        return Block.of(Corpus.bytes("real/blocks/" + name + ".blk"), false);
    }

    /** A block of which a redo record logged the body. */
    private static Block body(String name) throws IOException {
        byte[] bytes = new byte[8192];
        for (String line : Files.readAllLines(Corpus.path("format/hexdumps/" + name + ".txt"))) {
            if (!line.startsWith("#")) {
                byte[] part = HexFormat.of()
                        .parseHex(line.substring(line.indexOf(':') + 1).replace(" ", ""));
                System.arraycopy(part, 0, bytes, Integer.parseInt(line.substring(0, line.indexOf(':'))), part.length);
            }
        }
        return Block.of(bytes, false);
    }

    private static List<PieceContent> pieces(Block block) {
        return Arrays.stream(DataHeader.read(block).pieceOffsets()[0])
                .mapToObj(piece -> PieceContent.read(block, piece))
                .toList();
    }

    private static List<String> hex(PieceContent piece) {
        return piece.columns().stream()
                .map(value -> value == null
                        ? null
                        : HexFormat.of().formatHex(value.data(), value.offset(), value.offset() + value.size()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "heap-10g-assm-uncommitted-update, 01400010, 53944, 2, 100, 3",
        "heap-11g-assm-emp-deleted-rows, 01003373, 77707, 3, 124, 14",
        "heap-19c-pdb-assm-char, 03000c36, 74682, 2, 100, 1",
        "heap-23ai-bigfile-uncommitted-insert, 00000316, 72430, 2, 100, 1"
    })
    void headers(String name, String rdba, int objectId, int itls, int base, int slots) {
        Block block = block(name);
        assertThat(CacheHeader.defect(block)).isNull();
        assertThat(CacheHeader.rdba(block)).isEqualTo(HexFormat.fromHexDigits(rdba));
        assertThat(TransactionHeader.isOf(TransactionHeader.TABLE, objectId, block))
                .isTrue();
        assertThat(TransactionHeader.itlCount(block)).isEqualTo(itls);
        assertThat(DataHeader.read(block))
                .extracting(DataHeader::base, DataHeader::slotCount)
                .containsExactly(base, slots);
    }

    @Test
    void anyFlippedBitIsADefect() {
        Block block = block("heap-19c-pdb-assm-char");
        int checksumFlag = CacheHeader.FLAGS * 8 + 2;
        for (int bit = 0; bit < 8 * block.size(); bit++) {
            block.data()[bit / 8] ^= (byte) (1 << bit % 8);
            assertThat(CacheHeader.defect(block) != null || bit == checksumFlag)
                    .as("bit %d", bit)
                    .isTrue();
            block.data()[bit / 8] ^= (byte) (1 << bit % 8);
        }
    }

    @Test
    void anOpenUpdateIn10g() {
        Block block = block("heap-10g-assm-uncommitted-update");
        ItlEntry done = TransactionHeader.itl(block, 1);
        assertThat(done.xid()).isEqualTo(new Xid(6, 0x20, 0x271));
        assertThat(done.commitScn(CacheHeader.scn(block))).isEqualTo(0x1732c4);
        ItlEntry open = TransactionHeader.itl(block, 2);
        assertThat(open.isCommitted()).isFalse();
        assertThat(open.uba()).isEqualTo(new Uba(0x00800351, 0x278, 0x15));
        assertThat(pieces(block))
                .extracting(PieceContent::lock, RealBlocksTest::hex)
                .containsExactly(
                        tuple(2, List.of("c102", "61")),
                        tuple(0, List.of("c103", "62")),
                        tuple(0, List.of("c104", "63")));
    }

    @Test
    void deletedRowsIn11g() {
        Block block = block("heap-11g-assm-emp-deleted-rows");
        assertThat(TransactionHeader.itl(block, 2).commitScn(CacheHeader.scn(block)))
                .isEqualTo(0x1cc0f2);
        assertThat(pieces(block)).filteredOn(piece -> piece.flag() == 0x3C).hasSize(12);
        assertThat(hex(pieces(block).get(0)))
                .containsExactly(
                        "c24a46", "534d495448", "434c45524b", "c25003", "77b40c11010101", "c209", null, "c115");
    }

    @Test
    void paddedTextAndTheWideScnIn19c() {
        Block block = block("heap-19c-pdb-assm-char");
        String padded = "61" + "20".repeat(9);
        assertThat(hex(pieces(block).get(0))).containsExactly(padded, padded, padded, "61", "6120", "612020");
        assertThat(Scn.read(block, 28)).isEqualTo(0x80e5e1);
        assertThat(RowId.text(74682, RowId.address(CacheHeader.rdba(block), 0))).isEqualTo("AAASO6AAMAAAAw2AAA");
    }

    @Test
    void anOpenInsertInABigfileOf23ai() {
        Block block = block("heap-23ai-bigfile-uncommitted-insert");
        assertThat(TransactionHeader.itl(block, 1).isCommitted()).isFalse();
        assertThat(pieces(block).get(0).columns().get(2).text(0, 35)).isEqualTo("9 rue de la porte de Buc Versailles");
        assertThat(RowId.text(72430, RowId.address(CacheHeader.rdba(block), 0))).isEqualTo("AAARruAAAAAAAMWAAA");
    }

    @Test
    void aSpaceHeaderInTheOldFormat() {
        Block block = block("lmt-space-header");
        assertThat(CacheHeader.defect(block)).isNull();
        assertThat(SpaceHeader.read(block)).isEqualTo(new SpaceHeader(63, 128, 387));
    }

    @Test
    void aDirectLoadWithoutBitmaps() throws IOException {
        Block block = body("body-26ai-mssm-heap-direct-load");
        assertThat(DataHeader.read(block).base()).isEqualTo(116);
        assertThat(pieces(block))
                .hasSize(9)
                .allSatisfy(piece -> assertThat(piece.columns()).hasSize(3));
    }

    @Test
    void anIndexLeafHasItsEntriesInKeyOrder() throws IOException {
        Block block = body("body-19c-mssm-index-leaf");
        IndexBlock leaf = IndexBlock.read(block);
        assertThat(List.of(leaf.base(), leaf.level(), leaf.entryCount(), leaf.keyColumns()))
                .containsExactly(92, 0, 449, 2);
        assertThat(TransactionHeader.itl(block, 2).commitScn(0))
                .isEqualTo(Scn.read(block, 28))
                .isEqualTo(0x0D05E761B453L);
        assertThat(IntStream.range(0, 449)
                        .map(i -> leaf.entry(i) + IndexBlock.ENTRY_DATA)
                        .mapToObj(key -> HexFormat.of()
                                .formatHex(block.data(), leaf.keyStart(key), leaf.keyStart(key) + leaf.keyLength(key))))
                .isSorted();
    }

    @Test
    void aDatafileHeader() {
        FileHeader header =
                FileHeader.read(new Block(Corpus.bytes("real/datafiles/TS_LIVRARIA.DBF"), 8192, 8192, false));
        assertThat(header.database().databaseName()).isEqualTo("XE");
        assertThat(header.tablespaceName()).isEqualTo("TS_LIVRARIA");
        assertThat(header.rdba(10)).isEqualTo(0x0240000A);
        assertThat(header.checkpoint().scn()).isEqualTo(2033505);
    }
}
