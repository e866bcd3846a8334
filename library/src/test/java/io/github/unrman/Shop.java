package io.github.unrman;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;

/** A small database whose table SALES.ITEMS spans two files and has migrated and chained rows. */
final class Shop {
    static final String ITEMS = "SALES.ITEMS";
    static final String COLUMNS = "ID NUMBER(10) NOT NULL, NAME VARCHAR2(80), PRICE NUMBER(8,2), SOLD DATE";
    static final int ROWS = 1500;

    final Database database;
    final Table items;

    Shop() {
        this(new Database("SHOP"));
    }

    Shop(Database database) {
        this.database = database;
        items = database.table(ITEMS, COLUMNS)
                .in(database.tablespace("DATA").addFile())
                .rows(ROWS, Shop::item)
                .migrated(row -> row % 200 == 0)
                .chained(row -> row % 200 == 100);
    }

    static boolean isInPieces(long row) {
        return row % 100 == 0;
    }

    static Object[] item(long index) {
        return new Object[] {
            index,
            index % 9 == 4
                    ? null
                    : "Artículo "
                            + Long.toString(index * 0x9E3779B97F4A7C15L, 36).repeat(3),
            BigDecimal.valueOf(index * 37 % 100_000, 2),
            LocalDateTime.of(2024, 1, 1, 0, 0, 1).plusHours(index)
        };
    }

    /** The first rows, sorted as {@link Reading#sorted} does. */
    static List<String> items(long count) {
        return Reading.sorted(Reading.expected(count, Shop::item));
    }

    static List<String> read(Path source) {
        return read(source, Reading.options());
    }

    static List<String> read(Path source, OpenOptions options) {
        return Reading.sorted(Reading.rows(source, ITEMS, options));
    }
}
