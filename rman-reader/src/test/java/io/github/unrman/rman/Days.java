package io.github.unrman.rman;

import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The datafiles of one small database on three days, with changes between them. */
record Days(List<Path> monday, List<Path> tuesday, List<Path> wednesday) {
    static final LocalDateTime MONDAY = LocalDateTime.of(2026, 3, 2, 22, 0);
    static final long MONDAY_SCN = 5_000_000;
    static final long SCNS_PER_DAY = 400_000;

    private static final Map<ByteOrder, Days> WRITTEN = new HashMap<>();

    static Days get() {
        return of(ByteOrder.LITTLE_ENDIAN);
    }

    /** Every fourth seed is big-endian. */
    static Days of(long seed) {
        return of(seed % 4 == 3 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    private static synchronized Days of(ByteOrder order) {
        return WRITTEN.computeIfAbsent(order, Days::write);
    }

    private static Days write(ByteOrder order) {
        Database database = new Database("DAYS").withoutUndo().byteOrder(order).checkpoint(MONDAY_SCN, MONDAY);
        List<Table> tables = new ArrayList<>();
        for (Tablespace space : List.of(
                database.tablespace("TWO_FILES").addFile(),
                database.tablespace("BIG_A").bigfile(),
                database.tablespace("BIG_B").bigfile(),
                database.tablespace("SMALL_BLOCKS").blockSize(2048))) {
            tables.add(database.table("APP.T" + tables.size(), "ID NUMBER(10), TEXT VARCHAR2(300)")
                    .in(space)
                    .rows(1500, i -> new Object[] {i, ("row " + i * 7919L).repeat(12)}));
        }
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target", "days")), "db");
            WrittenDatabase written = database.write(folder.resolve("0"));
            List<List<Path>> days = new ArrayList<>(List.of(written.paths()));
            for (int day = 1; day <= 2; day++) {
                database.checkpoint(MONDAY_SCN + day * SCNS_PER_DAY, MONDAY.plusDays(day));
                for (Table table : tables) {
                    for (int row = 100 * day; row < 1500; row += 230) {
                        table.update(row, row, ("day " + day + row * 7919L).repeat(11));
                    }
                }
                written = database.writeAfter(written, folder.resolve(String.valueOf(day)));
                days.add(written.paths());
            }
            return new Days(days.get(0), days.get(1), days.get(2));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A backup of one day's files, begun just after that day's checkpoint. */
    Backup backup(int day, Layout layout) throws IOException {
        return Backup.of(layout)
                .datafiles(List.of(monday, tuesday, wednesday).get(day))
                .tag("DAY" + day)
                .time(MONDAY.plusDays(day).plusMinutes(1));
    }

    /** With neither block 0 nor a trailer, a piece cut between two blocks cannot be told from a whole one. */
    static Layout provable(Layout layout) {
        return layout.get(Axis.TRAILING_BLOCKS) == 0 ? layout.with(Axis.BLOCK_ZERO, true) : layout;
    }
}
