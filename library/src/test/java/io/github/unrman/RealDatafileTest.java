package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.open;
import static io.github.unrman.Reading.options;
import static io.github.unrman.RealTable.comparable;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that Oracle wrote, through the whole product and back through DuckDB. */
class RealDatafileTest {
    @TempDir
    Path folder;

    @Test
    void allNineTablesMatchWhenReadDirectly() throws IOException {
        assertAllTablesMatch(RealTable.datafile());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void allNineTablesMatchFromInsidePieces(long seed) throws IOException {
        Path pieces = folder.resolve("pieces");
        Backup.of(Layout.uncompressed(seed))
                .datafiles(RealTable.datafile())
                .datafiles(Corpus.path("real/datafiles/TS_BLOB.DBF"))
                .writeTo(pieces);
        assertAllTablesMatch(pieces);
    }

    @Test
    void guessedColumnsGiveTheSameValues() throws IOException {
        try (OracleBackup backup = open(RealTable.datafile(), options().asStored(true))) {
            List<SegmentInfo> segments =
                    backup.segments().stream().map(Segment::info).toList();
            for (RealTable table : RealTable.all()) {
                SegmentInfo found = segments.stream()
                        .filter(segment -> segment.objectId() == table.objectId())
                        .findFirst()
                        .orElseThrow();
                assertThat(found.rows()).isEqualTo(table.rows().size());
                Scan guessed =
                        backup.table(found.objectId(), found.columns(), null).scan();
                assertThat(comparable(Reading.rows(guessed)))
                        .as(found.columns())
                        .isEqualTo(comparable(table.rows()));
            }
        }
    }

    private void assertAllTablesMatch(Path source) throws IOException {
        assertThat(RealTable.all()).hasSize(9).filteredOn(RealTable::undecided).hasSize(2);
        try (OracleBackup exact = open(source);
                OracleBackup asStored = open(source, options().asStored(true))) {
            for (RealTable table : RealTable.all()) {
                Path file = folder.resolve(table.name() + ".parquet");
                if (table.undecided()) {
                    assertRefused(
                                    Refusal.Kind.UNSETTLED,
                                    () -> table.scan(exact).export(file))
                            .contains("OpenOptions.asStored");
                    assertThat(file).doesNotExist();
                }
                ScanResult result = table.scan(table.undecided() ? asStored : exact)
                        .export(file)
                        .scan();
                assertThat(result.partial()).isFalse();
                assertThat(comparable(DuckDb.rows(file))).as(table.name()).isEqualTo(comparable(table.rows()));
            }
        }
    }
}
