package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Guess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerTest extends WrittenTest {
    private static List<String> names(MemoryBlocks blocks) {
        return Rows.containers(blocks).stream()
                .map(container -> container.name())
                .toList();
    }

    private static Database withClones(boolean staleNumbers, boolean rootListsFiles) {
        Database db = database(2)
                .guess(Guess.STALE_FILE_NUMBERS_IN_CLONE, staleNumbers)
                .guess(Guess.ROOT_LISTS_PDB_FILES, rootListsFiles);
        Container live = db.pdb("LIVE");
        live.table("APP.T", COLUMNS).row(1, "live", 1);
        db.pdb("COPY").clonedFrom(live).table("APP.T", COLUMNS).row(1, "copy", 1);
        return db;
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void clonesWithTheSameObjectIdsAreNeverMerged(boolean staleNumbers, boolean rootListsFiles) {
        MemoryBlocks blocks = write(withClones(staleNumbers, rootListsFiles));
        assertThat(names(blocks)).containsExactly("CDB$ROOT", "LIVE", "COPY");
        assertThat(Rows.ofTable(blocks, "LIVE", "T").lines()).containsExactly("1|live|1");
        assertThat(Rows.ofTable(blocks, "COPY", "T").lines()).containsExactly("1|copy|1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCloneNeverTakesTheOriginalsFileForItsOwnMissingOne(boolean staleNumbers) {
        MemoryBlocks blocks = write(withClones(staleNumbers, true).withoutUndo());
        int last = blocks.datafiles().get(blocks.datafiles().size() - 1).number();
        assertThat(Rows.refusal(blocks.without(last), "T")).hasMessageContaining("not among the sources");
    }

    @Test
    void aPdbAloneHasItsNameAndItsRows() {
        Database db = database(1);
        Container pdb = db.pdb("SALES");
        pdb.table("APP.T", COLUMNS).rows(9, WrittenTest::row);
        write(db);
        MemoryBlocks blocks = MemoryBlocks.of(written.paths(pdb));
        assertThat(names(blocks)).containsExactly("SALES");
        assertSameLines(Rows.ofTable(blocks, "T").lines(), lines(9));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDroppedPdbIsNotCurrent(boolean rootListsFiles) {
        Database db = database(1).guess(Guess.ROOT_LISTS_PDB_FILES, rootListsFiles);
        Container gone = db.pdb("GONE");
        gone.table("APP.T", COLUMNS).row(row(1));
        db.pdb("KEPT");
        write(db);
        List<Path> paths = new ArrayList<>(written.paths(gone));
        db.drop(gone);
        write(db);
        paths.addAll(written.paths());
        assertThat(names(MemoryBlocks.of(paths))).containsExactly("CDB$ROOT", "KEPT");
    }
}
