package io.github.unrman.decoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A tablespace that Oracle 11.2 wrote, read with no dictionary. */
class RealDatafileTest {
    private static final int FILE = 9;
    private static final long PEOPLE = 20962;
    private static final String PEOPLE_COLUMNS =
            "CPF NUMBER(11), A VARCHAR2(50), B VARCHAR2(15), C VARCHAR2(15), D VARCHAR2(15), E VARCHAR2(50)";
    private static final int PEOPLE_HEADER = 10;
    private static final int PEOPLE_BLOCK = 11;

    /** One table of the expected file. */
    public static final class Expected {
        public String table;
        public long objectId;
        public String columns;
        public long undecidedRowPieces;
        public List<List<String>> rows;
    }

    private MemoryBlocks blocks;

    @BeforeEach
    void load() {
        blocks = MemoryBlocks.of(List.of(Corpus.path("real/datafiles/TS_LIVRARIA.DBF")));
    }

    private static List<Expected> expected() throws IOException {
        return JSON.std.listOfFrom(Expected.class, Corpus.bytes("real/datafiles/TS_LIVRARIA.expected.json"));
    }

    private Rows people(ReadOptions options) {
        return Rows.ofObject(blocks, options, PEOPLE, PEOPLE_COLUMNS);
    }

    private Refusal refusal() {
        return catchThrowableOfType(Refusal.class, () -> people(ReadOptions.DEFAULT));
    }

    @Test
    void everyTableHasItsRowsAndItsUndecidedPieces() throws IOException {
        assertThat(expected()).hasSize(9).allSatisfy(table -> {
            Rows rows = Rows.ofObject(blocks, Rows.AS_STORED, table.objectId, table.columns);
            assertThat(rows.values()).containsExactlyInAnyOrderElementsOf(table.rows);
            assertThat(rows.report().undecidedPieces()).isEqualTo(table.undecidedRowPieces);
            assertThat(rows.report().exact()).isEqualTo(table.undecidedRowPieces == 0);
        });
    }

    @Test
    void theSurveyCountsEveryTableAndGuessesColumnsThatReadIt() throws IOException {
        Database database = Database.open(blocks, Rows.AS_STORED);
        Map<Long, SegmentSummary> segments = database.segments(file -> true).stream()
                .collect(Collectors.toMap(SegmentSummary::objectId, segment -> segment));
        assertThat(segments).hasSize(31);
        assertThat(segments.get(PEOPLE + 1).kind()).isEqualTo(SegmentSummary.Kind.INDEX);
        for (Expected table : expected()) {
            SegmentSummary segment = segments.get(table.objectId);
            assertThat(segment.rows()).isEqualTo(table.rows.size());
            assertThat(segment.live()).isTrue();
            assertThat(Rows.read(database, database.define(segment)).values())
                    .containsExactlyInAnyOrderElementsOf(table.rows);
        }
    }

    @Test
    void aMissingBlockIsRefusedEvenIfItHeldNoRows() {
        blocks.erase(FILE, 13);
        assertThat(refusal()).hasMessageContaining("datafile 9 block 13").hasMessageContaining("missing");
        assertThat(refusal().kind()).isEqualTo(Refusal.Kind.INPUT);
    }

    @Test
    void aDamagedBlockIsRefused() {
        blocks.damage(FILE, PEOPLE_BLOCK);
        assertThat(refusal()).hasMessageContaining("datafile 9 block 11").hasMessageContaining("checksum");
    }

    @Test
    void anotherObjectsBlockInAClaimedPlaceCountsAsMissing() {
        blocks.edit(FILE, PEOPLE_BLOCK, block -> block.putInt(24, 12345));
        assertThat(refusal()).hasMessageContaining("datafile 9 block 11").hasMessageContaining("missing");
    }

    @Test
    void anAbsentBlockThatNewerMetadataClaimsWasWrittenDuringTheBackup() {
        blocks.edit(FILE, PEOPLE_HEADER, block -> block.putInt(8, 3_000_000));
        blocks.erase(FILE, 13);
        assertThat(refusal().kind()).isEqualTo(Refusal.Kind.UNSETTLED);
        assertThat(people(Rows.AS_STORED).report().lostBlocks()).containsExactly(new BlockRange(FILE, 13, 1));
    }

    @Test
    void aNewerBlockIsExactOnlyIfItWasMerelyCleanedOut() {
        blocks.edit(FILE, PEOPLE_BLOCK, block -> block.putInt(8, 3_000_000));
        assertThat(people(ReadOptions.DEFAULT).values()).hasSize(30);
        blocks.edit(FILE, PEOPLE_BLOCK, block -> block.putInt(64, 2_999_999));
        assertThat(refusal()).hasMessageContaining("1 block newer").hasMessageContaining("asStored");
        assertThat(refusal().kind()).isEqualTo(Refusal.Kind.UNSETTLED);
    }

    @Test
    void tooFewColumnsAreRefusedRatherThanCutOff() {
        assertThatThrownBy(() -> Rows.ofObject(blocks, ReadOptions.DEFAULT, PEOPLE, "CPF NUMBER"))
                .hasMessageContaining("stores 6 columns");
    }

    @Test
    void anIndexOrAnUnknownObjectIsRefused() {
        assertThatThrownBy(() -> Rows.ofObject(blocks, ReadOptions.DEFAULT, PEOPLE + 1, "A NUMBER"))
                .hasMessageContaining("an index");
        assertThatThrownBy(() -> Rows.ofObject(blocks, ReadOptions.DEFAULT, 7, "A NUMBER"))
                .hasMessageContaining("no segment header");
    }
}
