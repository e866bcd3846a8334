package io.github.unrman.benchmarks.run;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.fixture.Generate;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * How to make a backup of any size.
 *
 * @param tables adds the tables, of so many rows, in the tablespace {@link #TABLESPACE}, and returns the main one
 */
record Recipe(String name, BiFunction<Database, Long, Table> tables, Packing packing) {
    static final String TABLESPACE = "BENCH";
    static final Recipe MAIN = of("main table", BenchmarkTable::addTo);

    /** Backs the written database up into a folder. It may write later generations below the database's folder. */
    interface Packing {
        void pack(Database database, Table table, WrittenDatabase written, Path folder) throws Exception;
    }

    /** These tables in one plain piece. */
    static Recipe of(String name, BiFunction<Database, Long, Table> tables) {
        return new Recipe(name, tables, pieces(layout -> layout));
    }

    static Packing pieces(UnaryOperator<Layout> change) {
        return (database, table, written, folder) -> Backup.of(change.apply(Generate.plainest()))
                .datafiles(written.paths())
                .writeTo(folder);
    }

    Recipe packed(String how, Packing other) {
        return new Recipe(name + ", " + how, tables, other);
    }

    Recipe compressed(Codec codec) {
        return packed(codec + " piece", pieces(layout -> layout.with(Axis.CODEC, codec)));
    }

    /** Returns the size of the tablespace's datafiles. */
    long write(long rows, Path datafiles, Path folder) throws Exception {
        Database database = new Database("BENCH").withoutUndo();
        Table table = tables.apply(database, rows);
        WrittenDatabase written = database.write(datafiles);
        long bytes = FileTrees.size(written.paths(database.tablespace(TABLESPACE)));
        packing.pack(database, table, written, folder);
        return bytes;
    }
}
