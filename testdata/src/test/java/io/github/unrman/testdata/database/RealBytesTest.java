package io.github.unrman.testdata.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.value.LobStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The writer's blocks beside those of real 11.2 files that hold the same things. */
class RealBytesTest {
    private static final int BLOCK = 8192;
    private static final int BODY = 20;
    private static final int TAIL = BLOCK - 4;

    @TempDir
    Path folder;

    @Test
    void aFullFirstExtentHasOraclesSegmentHeaderAndBitmaps() {

        Database numbered = withFilesBefore(7);
        Table table = numbered.table("A.T", "TEXT VARCHAR2(4000)")
                .objectId(0x51e2)
                .litter(Litter.NONE)
                .rows(5, i -> new Object[] {"x".repeat(4000)});
        Datafile file = numbered.write(folder).segment(table).header().file();

        assertSame("TS_LIVRARIA", file, 9, BODY, TAIL);
        assertSame("TS_LIVRARIA", file, 10, BODY, TAIL);
        // The bitmap's counters of roomy blocks, its times and its SCN are not written.
        assertSame("TS_LIVRARIA", file, 8, BODY, 100);
        assertSame("TS_LIVRARIA", file, 8, 128, 188);
        assertSame("TS_LIVRARIA", file, 8, 204, 397);
    }

    @Test
    void theFileHeaderHasOraclesFields() {
        Database db = withFilesBefore(7).dbid(0xae15f3acL).open();
        db.checkpoint(0x1f0761, LocalDateTime.of(2020, 7, 6, 19, 44, 19));
        Table table = db.table("A.T", "ID").in(db.tablespace("TS_LIVRARIA"));
        Datafile file = db.write(folder).segment(table).header().file();

        assertSame("TS_LIVRARIA", file, 0, 0, 16);
        assertSame("TS_LIVRARIA", file, 0, 28, BLOCK);
        assertSame("TS_LIVRARIA", file, 1, 0, 16);
        assertSame("TS_LIVRARIA", file, 1, 28, 40);
        assertSame("TS_LIVRARIA", file, 1, 48, 100);
        assertSame("TS_LIVRARIA", file, 1, 138, 140);
        assertSame("TS_LIVRARIA", file, 1, 336, 372);
        assertSame("TS_LIVRARIA", file, 1, 484, 490);
        assertSame("TS_LIVRARIA", file, 1, 492, 500);
        assertSame("TS_LIVRARIA", file, 1, TAIL, BLOCK);
    }

    @Test
    void aBasicFileHasOraclesLocatorAndIndexKeys() {
        Database db = withFilesBefore(0);
        Table table = db.table("A.T", "IMAGE BLOB").litter(Litter.NONE).row(LobStream.pattern(432_138));
        WrittenSegment written = db.write(folder).segment(table);

        assertThat(hex(written.blockOf(0).read()))
                .containsPattern(
                        "54" + "00540001010c0000000100000001.{12}0040050000000035047600000000000" + "2.{96}.{8}$");
        String entry = "0a00000001.{12}04000000";
        Pattern keys = Pattern.compile(entry + "(..)");
        List<String> pages = keys.matcher(
                        hex(written.lobIndex("IMAGE").blocks().get(0).read()))
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
        List<String> realPages = keys.matcher(hex(real("TS_BLOB", 27)))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(pages).hasSize(6).isEqualTo(realPages);
    }

    @Test
    void secureFileValuesEqualPublishedOnes() throws IOException {
        Database db = new Database("XE").release(Release.V23AI);
        Table table = db.table("A.T", "V VECTOR").litter(Litter.NONE).row((Object) new byte[] {10, 20, 30, 40, 50});
        String block = hex(db.write(folder).segment(table).blockOf(0).read());

        String published = Files.readAllLines(Corpus.path("format/vectors.tsv")).stream()
                .filter(line -> line.contains("INT8 [10,20,30,40,50]"))
                .findFirst()
                .orElseThrow()
                .split("\t", -1)[1];
        // The LOB id differs, and the driver leaves the vector's norm for the database to fill in.
        assertThat(block)
                .containsPattern(
                        published.substring(0, 28) + ".{12}" + published.substring(40, 60) + "db.{32}0a141e2832");
    }

    @Test
    void dictionaryColumnsAreStoredInTheOrderOfARealDatabase() throws IOException {
        String real = Files.readString(Corpus.path("real/dictionary/23ai-pdb-rows.json"));
        Map<Integer, String> tables = Map.of(
                4,
                "tab$",
                18,
                "obj$",
                21,
                "col$",
                22,
                "user$",
                947,
                "tabpart$",
                959,
                "tabsubpart$",
                969,
                "tabcompart$",
                114,
                "lob$");
        Matcher column = Pattern.compile(
                        "\"obj\": (\\d+), \"col\": (\\d+), \"seg-col\": (\\d+), \"int-col\": \\d+, \"name\": \"([^\"]+)\"")
                .matcher(real);
        int compared = 0;
        while (column.find()) {
            String table = tables.get(Integer.parseInt(column.group(1)));
            if (table != null) {
                TableLayout layout =
                        new TableLayout(DictionaryLayout.of(Release.V23AI).get(table), List.of());
                TableLayout.Entry entry = layout.named(column.group(4));
                assertThat(entry.visible() + " " + (layout.stored.indexOf(entry) + 1))
                        .as(table + "." + column.group(4))
                        .isEqualTo(column.group(2) + " " + column.group(3));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(250);
    }

    /** So that the next tablespace gets the file number that the real one has. */
    private static Database withFilesBefore(int count) {
        Database db = new Database("XE").release(Release.V11_2);
        IntStream.range(0, count).forEach(i -> db.tablespace("OTHER" + i));
        return db;
    }

    private static void assertSame(String realFile, Datafile written, int block, int from, int to) {
        assertThat(hex(written.block(block).read().slice(from, to - from)))
                .as("block %d from byte %d", block, from)
                .isEqualTo(hex(real(realFile, block).slice(from, to - from)));
    }

    private static ByteBuffer real(String file, int block) {
        return ByteBuffer.wrap(Corpus.bytes("real/datafiles/" + file + ".DBF")).slice(block * BLOCK, BLOCK);
    }

    private static String hex(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.get(0, bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
