package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.lob.Exported;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.value.Decoded;
import io.github.unrman.decoder.value.PublishedValues;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.WrittenBlock;
import io.github.unrman.testdata.value.LobStream;
import io.github.unrman.testdata.value.Stored;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LobTest extends WrittenTest {
    private static final String KINDS = """
            ID NUMBER(4), A BLOB, B BLOB DISABLE STORAGE IN ROW, C BLOB CHUNK 4 BLOCKS, D BLOB SECUREFILE,
            E CLOB, F NCLOB DISABLE STORAGE IN ROW CHUNK 2 BLOCKS, G CLOB SECUREFILE, H XMLTYPE""";
    private static final String DECLARED =
            "ID NUMBER(4), A BLOB, B BLOB, C BLOB, D BLOB, E CLOB, F NCLOB, G CLOB, H CLOB";
    private static final int[] SIZES = {1, 0, 300, 4000, 8132, 8133, 12 * 8132, 12 * 8132 + 1, 450_000};

    @ParameterizedTest
    @MethodSource("seeds")
    void everyFormOfEverySize(int seed) {
        Database db = database(seed);
        Tablespace lobs = db.tablespace("LOBS").blockSize(seed % 3 == 2 ? 2048 : 8192);
        Table table = db.table("APP.T", KINDS)
                .lobsIn(seed % 2 == 0 ? lobs : lobs.bigfile().freelists());
        Map<String, List<String>> expected = new TreeMap<>(Map.of("0", Collections.nCopies(8, Decoded.NULL)));
        table.row(0);
        for (int i = 0; i < SIZES.length; i++) {
            byte[] bytes = bytes(SIZES[i]);
            String text = text(SIZES[i] / 2);
            table.row(i + 1, bytes, bytes, bytes, bytes, text, text, text, text);
            String hex = HexFormat.of().formatHex(bytes);
            expected.put("" + (i + 1), List.of(hex, hex, hex, hex, text, text, text, text));
        }
        MemoryBlocks blocks = write(db);
        assertRows(Exported.ofTable(blocks).rows(), expected);

        Exported.Files files = new Exported.Files();
        Map<String, List<String>> fromFiles = new TreeMap<>();
        Exported.ofTable(blocks, ReadOptions.DEFAULT, files)
                .rows()
                .forEach((id, paths) -> fromFiles.put(
                        id, paths.stream().map(path -> content(files, path)).toList()));
        assertRows(fromFiles, expected);

        // Without a dictionary, an empty LOB that no index lists cannot be told from one whose index is missing.
        Map<String, List<String>> searched = Exported.ofObject(
                        blocks, ReadOptions.DEFAULT, written.segment(table).dataObjectId(), DECLARED, null)
                .rows();
        List.of("1", "2").forEach(id -> List.of(searched, expected).forEach(rows -> rows.remove(id)));
        assertRows(searched, expected);
    }

    @Test
    void anIndexOfManyLeaves() {
        Database db = database(0);
        db.table("APP.T", "ID NUMBER(4), A BLOB DISABLE STORAGE IN ROW")
                .lobsIn(db.tablespace("LOBS").blockSize(2048))
                .rows(300, i -> new Object[] {i, bytes((int) (i * i % 41) * 1500)});
        Exported exported = Exported.ofTable(write(db));

        assertThat(exported.rows())
                .hasSize(300)
                .allSatisfy((id, row) -> assertThat(row.get(0))
                        .isEqualTo(HexFormat.of()
                                .formatHex(bytes(Integer.parseInt(id) * Integer.parseInt(id) % 41 * 1500))));
    }

    @Test
    void eachPartitionHasItsOwnSegments() {
        Database db = database(1);
        Table table = db.table("APP.T", "ID NUMBER(4), A CLOB");
        table.partition("P1").row(1, text(70_000));
        table.partition("P2").deferred();
        table.partition("P3").in(db.tablespace("OTHER")).row(2, text(80_000));

        assertRows(Exported.ofTable(write(db)).rows(), Map.of("1", List.of(text(70_000)), "2", List.of(text(80_000))));
    }

    @ParameterizedTest
    @CsvSource({
        "WE8MSWIN1252,CLOB,é€",
        "AL32UTF8,CLOB LITTLE ENDIAN,é😀",
        "JA16SJIS,CLOB,a漢字",
        "JA16SJIS,VARCHAR2(32767),a漢字",
        "AL32UTF8,VARCHAR2(32767) BASICFILE,é😀a",
        "AL32UTF8,NVARCHAR2(16000),é😀"
    })
    void textInEachEncoding(String charset, String type, String letters) {
        Database db = database(1).charset(charset);
        db.table("APP.T", "ID NUMBER(4), A " + type).row(1, letters).row(2, letters.repeat(4000));

        assertRows(
                Exported.ofTable(write(db)).rows(), Map.of("1", List.of(letters), "2", List.of(letters.repeat(4000))));
    }

    @Test
    void realLocatorsOfTextJsonAndVectors() {
        for (PublishedValues real : PublishedValues.ofTypes("CLOB|JSON|VECTOR")) {
            Database db = database(2);
            db.table("APP.T", "ID NUMBER(4), A " + real.type()).row(0).row(1, Stored.hex(real.hex()));
            written = null;

            // The published text rounds one double, c0107ae147ae147a, which is a step below 4.12.
            String value = real.value().startsWith("FLOAT64")
                    ? real.value().replace("4.12", "" + Math.nextDown(4.12))
                    : real.value();
            assertThat(Exported.ofTable(write(db)).value(1)).isEqualTo(value.replaceAll("^\"|\"$|^\\w+ ", ""));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {16_384, 32_768})
    void aBasicFilePageHoldsItsBlockSizeLess60(int blockSize) {
        Database db = database(1);
        db.table("APP.T", "ID NUMBER(4), A BLOB")
                .lobsIn(db.tablespace("LOBS").blockSize(blockSize))
                .row(1, bytes(70_000))
                .row(2, new byte[70_000]);
        Exported exported = Exported.ofTable(write(db));

        assertThat(exported.value(1)).isEqualTo(HexFormat.of().formatHex(bytes(70_000)));
        assertThat(exported.value(2)).isEqualTo("00".repeat(70_000));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void secureFilesOutOfTheRowAreReadWhereverTheirPagesKeepIdAndLength(int seed) {
        Database db = database(seed);
        db.table("APP.T", "ID NUMBER(4), A BLOB SECUREFILE DISABLE STORAGE IN ROW")
                .row(0, new byte[0])
                .row(1, bytes(1))
                .row(2, bytes(70_000));
        Exported exported = Exported.ofTable(write(db));

        assertThat(exported.value(0)).isEmpty();
        assertThat(exported.value(1)).isEqualTo(HexFormat.of().formatHex(bytes(1)));
        assertThat(exported.value(2)).isEqualTo(HexFormat.of().formatHex(bytes(70_000)));
    }

    @Test
    void aBasicFileWithAHoleIsABadValue() {
        Database db = database(1);
        db.table("APP.T", "ID NUMBER(4), A BLOB WITH HOLES").row(1, new byte[50_000]);

        assertThat(Exported.ofTable(write(db)).value(1)).startsWith(Decoded.BAD).contains("with a hole");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void secureFilesBehindHeaderBlocksAndCompressedOnes(int seed) {
        Database db = database(seed);
        Table table = db.table("APP.T", """
            ID NUMBER(4), A BLOB SECUREFILE WITH HEADER BLOCKS, B BLOB SECUREFILE COMPRESS,
            C BLOB SECUREFILE COMPRESS WITH HEADER BLOCKS, D CLOB SECUREFILE COMPRESS DISABLE STORAGE IN ROW""")
                .lobsIn(db.tablespace("LOBS")
                        .blockSize(seed % 2 == 0 ? 2048 : 8192)
                        .uniformExtents(4));
        Map<String, List<String>> expected = new TreeMap<>();
        for (int size : new int[] {0, 500, 3000, 8060, 2 * 8060, 100_000, 900_000}) {
            String hex = HexFormat.of().formatHex(bytes(size));
            table.row(size / 100, bytes(size), bytes(size), bytes(size), text(size / 2));
            expected.put("" + size / 100, List.of(hex, hex, hex, text(size / 2)));
        }
        if (seed % 2 == 0) {
            // Its extents fill further blocks of the map.
            table.row(9999, bytes(2_500_000));
            expected.put(
                    "9999",
                    List.of(HexFormat.of().formatHex(bytes(2_500_000)), Decoded.NULL, Decoded.NULL, Decoded.NULL));
        }

        assertRows(Exported.ofTable(write(db)).rows(), expected);
    }

    @Test
    void aHeaderBlockCountsOnlyIfItIsCommittedAndItsPagesAreThere() {
        Database db = database(0).withoutUndo();
        Table table = db.table("APP.T", "ID NUMBER(4), A BLOB SECUREFILE WITH HEADER BLOCKS")
                .row(1, bytes(20_000));
        MemoryBlocks blocks = write(db);
        WrittenBlock segment = written.segment(table).lob("A").header();
        int file = segment.file().number();
        // Three pages and a stale one come first.
        long header = segment.number() + 5L;
        byte[] sound = blocks.raw(file, header).copy().data();

        blocks.edit(file, header, block -> block.putShort(TransactionHeader.ITL + 16, (short) 0));
        assertThat(Rows.refusal(blocks, "T").kind()).isEqualTo(Refusal.Kind.UNSETTLED);

        blocks.edit(file, header, block -> block.put(0, sound));
        blocks.damage(file, segment.number() + 2);
        assertThat(Rows.refusal(blocks, "T")).hasMessageContaining("block " + (segment.number() + 2));
    }

    @Test
    void aLongOfAnyLengthGoesToAFile() {
        Database db = database(1).charset("WE8MSWIN1252");
        String huge = "é".repeat(33 << 20);
        db.table("APP.T", "ID NUMBER(4), A LONG").row(0).row(1, "short é").row(2, huge);
        MemoryBlocks blocks = write(db);
        Exported.Files files = new Exported.Files();
        Exported exported = Exported.ofTable(blocks, ReadOptions.DEFAULT, files);

        assertThat(Exported.ofTable(blocks).value(2)).startsWith(Decoded.BAD).contains("LOBS_TO");
        assertThat(exported.value(0)).isEqualTo(Decoded.NULL);
        assertThat(content(files, exported.value(1))).isEqualTo("short é");
        assertThat(content(files, exported.value(2)).equals(huge)).isTrue();
    }

    @Test
    void aLongRawThatBreaksOffLeavesNoFile() {
        Database db = database(0);
        Table table = db.table("APP.T", "ID NUMBER(4), A LONG RAW")
                .litter(Litter.NONE)
                .row(1, bytes(50_000))
                .row(2, bytes(60_000));
        MemoryBlocks blocks = write(db);
        WrittenBlock victim = written.segment(table).blocks().get(2);
        blocks.damage(victim.file().number(), victim.number());
        Exported.Files files = new Exported.Files();
        Exported salvaged = Exported.ofTable(blocks, Rows.SALVAGE, files);

        assertThat(salvaged.rows()).containsOnlyKeys("2");
        assertThat(files.contents).containsOnlyKeys(salvaged.value(2));
        assertThat(content(files, salvaged.value(2))).isEqualTo(HexFormat.of().formatHex(bytes(60_000)));
    }

    @Test
    void aColumnThatHoldsNoLocatorsIsBadUnlessItIsOnlyDeclaredLong() {
        Database db = database(1);
        Table table = db.table("APP.T", "ID NUMBER(4), A VARCHAR2(9)").row(1, "text");
        MemoryBlocks blocks = write(db);
        int id = written.segment(table).dataObjectId();

        assertThat(Exported.ofObject(blocks, ReadOptions.DEFAULT, id, "ID NUMBER, A CLOB", null)
                        .value(1))
                .endsWith("74657874 is not a LOB locator");
        assertThat(Exported.ofObject(blocks, ReadOptions.DEFAULT, id, "ID NUMBER, A VARCHAR2(32767)", null)
                        .value(1))
                .isEqualTo("text");
    }

    @Test
    void aMissingLobTablespaceIsNamed() {
        Database db = database(1);
        Table table = db.table("APP.T", "ID NUMBER(4), A BLOB")
                .lobsIn(db.tablespace("LOBS"))
                .row(1, bytes(9000));
        MemoryBlocks blocks = write(db)
                .without(written.segment(table).lob("A").header().file().number());

        assertThat(Rows.refusal(blocks, "T")).hasMessageContainingAll("column A", "tablespace LOBS");
    }

    @Test
    void aLobTooLargeForAPageNeedsAFile() {
        Database db = database(1);
        db.table("APP.T", "ID NUMBER(4), A BLOB").row(1, LobStream.pattern(33 << 20));
        MemoryBlocks blocks = write(db);
        Exported.Files files = new Exported.Files();

        assertThat(Exported.ofTable(blocks).value(1)).startsWith(Decoded.BAD).contains("LOBS_TO");
        String path = Exported.ofTable(blocks, ReadOptions.DEFAULT, files).value(1);
        assertThat(files.contents.get(path).size()).isEqualTo(33 << 20);
    }

    /** Names the first cell that differs, and spares the log its megabytes. */
    private static void assertRows(Map<String, List<String>> actual, Map<String, List<String>> expected) {
        assertThat(actual.keySet()).isEqualTo(expected.keySet());
        expected.forEach((id, row) -> {
            for (int i = 0; i < row.size(); i++) {
                String value = actual.get(id).get(i);
                assertThat(value.equals(row.get(i)))
                        .as("row %s, LOB %d: %.200s", id, i, value)
                        .isTrue();
            }
        });
    }

    private static String content(Exported.Files files, String path) {
        if (path.equals(Decoded.NULL)) {
            return path;
        }
        ByteArrayOutputStream file = files.contents.get(path);
        return path.endsWith(".bin")
                ? HexFormat.of().formatHex(file.toByteArray())
                : file.toString(StandardCharsets.UTF_8);
    }

    private static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    /** Its pairs of surrogates come to lie across the ends of pages. */
    private static String text(int units) {
        return "😀é😀".repeat(units / 5) + "x".repeat(units % 5);
    }
}
