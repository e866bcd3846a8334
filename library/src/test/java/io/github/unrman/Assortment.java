package io.github.unrman;

import io.github.unrman.testdata.database.Database;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A table of the types that can be compared, whose values come from small sets, so that they often meet. */
final class Assortment {
    static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "-1",
            "7",
            "10",
            "-10",
            "99",
            "0.5",
            "-0.5",
            "0.05",
            "7.25",
            "-7.25",
            "100",
            "123456789012",
            "-123456789012.5",
            "18446744073709551616",
            "-18446744073709551616",
            "99999999999999999999999.75");
    static final List<String> TEXTS = List.of(
            "a", "ab", "ab ", "aab", "b", "B", "é", "éa", "a%", "a_b", "😀", "日本", "it's", "abababababababababc");
    static final List<String> TIMES = List.of(
            "1500-03-01 00:00:00",
            "1969-12-31 23:59:59",
            "1969-12-31 23:59:59.5",
            "1970-01-01 00:00:00",
            "2024-02-29 00:00:00",
            "2024-02-29 00:00:00.000001",
            "9999-12-31 23:59:59");
    static final List<String> DOUBLES =
            List.of("0", "-0.0", "0.5", "7", "-7.25", "1e300", "NaN", "Infinity", "-Infinity");

    private Assortment() {}

    static void write(Path folder, int rows) {
        Database database = new Database("ORCL").charset("AL32UTF8");
        database.table(
                        "APP.T",
                        "ID NUMBER(9), I NUMBER(18), P NUMBER(16,2), W NUMBER(30,2), N NUMBER, S VARCHAR2(40), U NVARCHAR2(40),"
                                + " D DATE, T TIMESTAMP(6), F BINARY_DOUBLE")
                .rows(rows, Assortment::row)
                .migrated(row -> row % 500 == 7);
        database.write(folder);
    }

    static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Object[] row(long index) {
        Random random = new Random(index * 0x9E3779B97F4A7C15L);
        Object[] row = {
            index,
            new BigDecimal(any(random, NUMBERS.subList(0, 15))).longValue(),
            any(random, NUMBERS.subList(0, 15)),
            any(random, NUMBERS),
            any(random, NUMBERS),
            any(random, TEXTS),
            any(random, TEXTS),
            any(random, TIMES).substring(0, 19).replace(' ', 'T'),
            any(random, TIMES).replace(' ', 'T'),
            Double.valueOf(any(random, DOUBLES))
        };
        for (int i = 1; i < row.length; i++) {
            row[i] = random.nextInt(7) == 0 ? null : row[i];
        }
        return row;
    }
}
