package io.github.unrman.decoder.lob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.decoder.value.Seeds;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A datafile that Oracle 11.2 wrote, with three images and no dictionary. The third needs the LOB index. */
class RealLobTest {
    private static final int TABLE = 21211;
    private static final int FILE = 10;
    private static final int INDEX_LEAF = 27;
    private static final int FIRST_INDEXED_PAGE = 0x44;
    private static final String COLUMNS = "ID NUMBER(4), MY_BLOB BLOB";

    private final MemoryBlocks blocks = MemoryBlocks.of(List.of(Corpus.path("real/datafiles/TS_BLOB.DBF")));

    @Test
    void theImagesHaveTheirDigestsInColumnsAndInFiles() throws IOException, NoSuchAlgorithmException {
        Map<?, ?> table = (Map<?, ?>) JSON.std
                .listFrom(Corpus.bytes("real/datafiles/TS_BLOB.expected.json"))
                .get(0);
        Exported.Files files = new Exported.Files();
        Exported paths = Exported.ofObject(blocks, ReadOptions.DEFAULT, TABLE, COLUMNS, files);
        Exported values = export(ReadOptions.DEFAULT);

        List<List<String>> digests = new ArrayList<>();
        for (String id : values.rows().keySet()) {
            byte[] image = HexFormat.of().parseHex(values.value(id));
            digests.add(List.of(
                    id,
                    "sha256:"
                            + HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-256").digest(image))));
            assertThat(files.contents.get(paths.value(id)).toByteArray()).isEqualTo(image);
        }
        assertThat(digests).isEqualTo(table.get("rows"));
        assertThat(values.report().exact()).isTrue();
        assertThat(paths.value(3)).isEqualTo("2_MY_BLOB/21211-10-0/12-0.bin");
    }

    @Test
    void theGuessedColumnsGiveTheImages() {
        Database database = Database.open(blocks, ReadOptions.DEFAULT);
        SegmentSummary table = database.segments(file -> true).get(0);

        assertThat(table.columns()).hasToString("[C1 NUMBER(1), C2 BLOB]");
        assertThat(Rows.read(database, database.define(table)).lines())
                .contains("3|" + export(ReadOptions.DEFAULT).value(3));
    }

    @Test
    void aMissingOrDamagedPageIsRefusedAndLeavesNoFile() {
        blocks.damage(FILE, FIRST_INDEXED_PAGE);
        assertRefused(Refusal.Kind.INPUT, "block 68", "cannot be read", "OpenOptions.salvage");
        blocks.erase(FILE, FIRST_INDEXED_PAGE);
        assertRefused(Refusal.Kind.INPUT, "column MY_BLOB", "is missing");

        Exported.Files files = new Exported.Files();
        assertThat(Exported.ofObject(blocks, Rows.SALVAGE, TABLE, COLUMNS, files)
                        .rows())
                .containsOnlyKeys("1", "2");
        assertThat(files.contents).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 33, 44})
    void aPageOfAnotherTypeLobOrNumberIsRefused(int field) {
        blocks.edit(FILE, FIRST_INDEXED_PAGE, page -> page.put(field, (byte) (page.get(field) + 1)));

        assertRefused(Refusal.Kind.INPUT, "is not page 12 of LOB 00000001000001b46982");
    }

    @Test
    void aPageWrittenAfterTheMomentPutsItsRowInDoubt() {
        blocks.edit(FILE, FIRST_INDEXED_PAGE, page -> page.putInt(8, 1 << 30));
        assertRefused(Refusal.Kind.UNSETTLED, "asStored");
        assertThat(export(Rows.AS_STORED).report().rowsInDoubt()).isEqualTo(1);

        blocks.edit(FILE, FIRST_INDEXED_PAGE, page -> page.put(33, (byte) 0));
        assertThat(export(Rows.AS_STORED).rows()).containsOnlyKeys("1", "2");
    }

    @Test
    void anUndecidedIndexEntryCountsOnlyIfItsPagesAreAsNewAsTheInode() {
        blocks.edit(FILE, INDEX_LEAF, leaf -> leaf.putShort(44 + 24 + 16, (short) 6));
        assertThat(export(ReadOptions.DEFAULT).report().exact()).isTrue();

        blocks.edit(FILE, FIRST_INDEXED_PAGE, page -> page.putInt(36, 2));
        assertRefused(Refusal.Kind.UNSETTLED, "asStored");
    }

    @Test
    void aLaterLeafCountsOnlyIfOneOfItsTransactionsIsLaterToo() {
        blocks.edit(FILE, FIRST_INDEXED_PAGE, page -> page.putInt(36, 2));
        blocks.edit(FILE, INDEX_LEAF, leaf -> leaf.putInt(8, 1 << 30));
        assertThat(export(ReadOptions.DEFAULT).report().exact()).isTrue();

        blocks.edit(FILE, INDEX_LEAF, leaf -> leaf.putInt(44 + 24 + 20, 1 << 30));
        assertRefused(Refusal.Kind.UNSETTLED, "asStored");
    }

    @Test
    void withoutItsIndexOnlyTheLargeImageIsBad() {
        blocks.erase(FILE, INDEX_LEAF);
        Exported exported = export(ReadOptions.DEFAULT);

        assertThat(exported.value(3)).contains("no LOB index among the sources lists");
        assertThat(exported.value(1)).hasSize(2 * 23_952);
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void aChangedLocatorOrIndexGivesRowsOrARefusal(int seed) {
        Random random = new Random(seed);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            int number = random.nextBoolean() ? 12 : INDEX_LEAF;
            int at = random.nextInt(4) == 0 ? random.nextInt(20, 160) : random.nextInt(7680, 8188);
            byte was = (byte) blocks.raw(FILE, number).u8(at);
            blocks.edit(FILE, number, block -> block.put(at, (byte) random.nextInt()));
            try {
                Rows.ofObject(blocks, Rows.AS_STORED, TABLE, COLUMNS);
            } catch (Refusal e) {
                refused++;
            }
            blocks.edit(FILE, number, block -> block.put(at, was));
        }
        assertThat(refused).isBetween(1, 299);
    }

    private Exported export(ReadOptions options) {
        return Exported.ofObject(blocks, options, TABLE, COLUMNS, null);
    }

    private void assertRefused(Refusal.Kind kind, String... message) {
        assertThatThrownBy(() -> export(ReadOptions.DEFAULT))
                .isInstanceOfSatisfying(Refusal.class, e -> assertThat(e.kind()).isEqualTo(kind))
                .hasMessageContainingAll(message);
    }
}
