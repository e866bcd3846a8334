package io.github.unrman.benchmarks.run;

import static io.github.unrman.benchmarks.run.Recipe.pieces;
import static io.github.unrman.benchmarks.run.Shape.packed;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The main table, backed up in other ways. */
final class BackupShapes {
    private static final int INCREMENTS = 3;
    private static final int ROWS_PER_CHANGE = 500;

    static final List<Shape> ALL = List.of(
            packed(
                    "image copies",
                    (database, table, written, folder) -> Backup.of(Generate.plainest())
                            .datafiles(written.paths())
                            .writeImageCopiesTo(folder)),
            packed("500 pieces", pieces(layout -> layout.with(Axis.PIECES_PER_SET, 500))),
            packed("sections", pieces(layout -> layout.with(Axis.SECTIONS, 8))),
            packed("incremental chain", BackupShapes::chain),
            compressed(Codec.KGC),
            compressed(Codec.BZIP2),
            compressed(Codec.ZLIB),
            compressed(Codec.LZO),
            compressed(Codec.ZSTD));

    private BackupShapes() {}

    private static Shape compressed(Codec codec) {
        return Shape.of(Recipe.MAIN.compressed(codec), Shape.MAIN_ROW_BYTES, true);
    }

    /** A level 0 in which scattered rows are wrong, and level 1s that each put some of them right. */
    private static void chain(Database database, Table table, WrittenDatabase written, Path folder) throws IOException {
        long rows = written.segment(table).rowCount();
        for (long row = 0; row < rows; row += ROWS_PER_CHANGE) {
            Object[] wrong = BenchmarkTable.row(row);
            wrong[1] = 0;
            table.update(row, wrong);
        }
        WrittenDatabase state = database.writeAfter(written, written.folder().resolve("level0"));
        WrittenBackup parent =
                Backup.of(Generate.plainest()).datafiles(state.paths()).level0().writeTo(folder);
        for (long increment = 0; increment < INCREMENTS; increment++) {
            for (long row = increment * ROWS_PER_CHANGE; row < rows; row += INCREMENTS * ROWS_PER_CHANGE) {
                table.update(row, BenchmarkTable.row(row));
            }
            state = database.writeAfter(state, written.folder().resolve("increment" + increment));
            parent = Backup.of(Generate.plainest())
                    .datafiles(state.paths())
                    .level1Since(parent)
                    .writeTo(folder);
        }
    }
}
