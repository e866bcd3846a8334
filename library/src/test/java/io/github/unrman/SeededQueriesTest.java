package io.github.unrman;

import static io.github.unrman.Assortment.any;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give what DuckDB gives on the full export. */
class SeededQueriesTest {
    private static final List<String> SIGNS = List.of("=", "<>", "!=", "<", "<=", ">", ">=");

    @TempDir
    Path folder;

    @Test
    void agreeWithDuckDb() {
        Assortment.write(folder.resolve("datafiles"), 3000);
        Path full = folder.resolve("full.parquet");
        Path some = folder.resolve("some.parquet");
        Set<Long> counts = new HashSet<>();
        try (OracleBackup backup = Reading.open(folder.resolve("datafiles"))) {
            Table table = backup.table("APP.T");
            table.scan().export(full);
            Reading.seeds(50).forEach(seed -> {
                Random random = new Random(seed * 0x9E3779B97F4A7C15L);
                String select = "SELECT id, " + any(random, List.of("s, w", "n AS x, t, u y", "f, p, d, i"));
                String where = " WHERE " + condition(random, 3);
                counts.add(table.scan(new ScanOptions().query(Query.parse(select + " FROM app.t" + where)))
                        .export(some)
                        .scan()
                        .rows());
                // DuckDB compares a bare NUMBER as the text that it is exported as, unless it is told otherwise.
                String expected = select + " FROM '" + full + "'" + where.replaceAll("\\bn\\b", "n::DECIMAL(30,2)");
                String digest = "SELECT count(*), sum(hash(r)) FROM (%s) r";
                assertThat(DuckDb.query(digest.formatted("FROM $file"), some))
                        .as("seed %d:%s", seed, where)
                        .isEqualTo(DuckDb.query(digest.formatted(expected), full));
            });
        }
        assertThat(counts).hasSizeGreaterThan(15);
    }

    @Test
    void fetchFirstStopsEarlyWithTheSameRowsOnAnyThreads() throws IOException {
        Database database = new Database("ORCL");
        database.table("APP.T", "ID NUMBER(9), PAD CHAR(2000)").rows(7000, i -> new Object[] {i, "x"});
        List<Path> files = database.write(folder.resolve("datafiles")).paths();
        Query query = Query.parse("SELECT id FROM t WHERE id >= 100 FETCH FIRST 2000 ROWS ONLY");
        for (int threads : new int[] {1, 3}) {
            List<WatchedSource> sources = new ArrayList<>();
            for (Path file : files) {
                sources.add(new WatchedSource(file));
            }
            try (OracleBackup backup =
                    OracleBackup.of(List.copyOf(sources), Reading.options().threads(threads))) {
                Scan scan = backup.table("t").scan(new ScanOptions().query(query));
                long before =
                        sources.stream().mapToLong(WatchedSource::bytesRead).sum();
                assertThat(DuckDb.rows(
                                scan.export(folder.resolve("out.parquet")).file()))
                        .isEqualTo(Reading.expected(2000, i -> new Object[] {i + 100}));
                assertThat(sources.stream().mapToLong(WatchedSource::bytesRead).sum() - before)
                        .isLessThan(7000 * 2000 * 2 / 3);
            }
        }
    }

    private static String condition(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 0 -> test(random);
            case 1 -> "NOT " + condition(random, depth - 1);
            case 2 -> "NOT (" + condition(random, depth - 1) + ")";
            case 3 -> "(" + condition(random, depth - 1) + " OR " + condition(random, depth - 1) + ")";
            default ->
                condition(random, depth - 1) + any(random, List.of(" AND ", " OR ")) + condition(random, depth - 1);
        };
    }

    private static String test(Random random) {
        List<String> family = any(
                random,
                List.of(
                        List.of("i", "p", "w", "n"),
                        List.of("w", "n"),
                        List.of("s", "u"),
                        List.of("d", "t"),
                        List.of("f")));
        String column = any(random, family);
        if (random.nextInt(6) == 0 && !column.equals("f")) {
            return call(random, column);
        }
        String not = random.nextBoolean() ? " NOT" : "";
        Supplier<String> value = () -> random.nextInt(8) == 0 ? any(random, family) : literal(random, column);
        return switch (random.nextInt(family.contains("s") ? 8 : 5)) {
            case 0 -> column + " " + any(random, SIGNS) + " " + value.get();
            case 1 -> value.get() + " " + any(random, SIGNS) + " " + column;
            case 2 -> column + not + " BETWEEN " + value.get() + " AND " + value.get();
            case 3 ->
                column + not + " IN ("
                        + Stream.generate(value).limit(1 + random.nextInt(6)).collect(Collectors.joining(", ")) + ")";
            case 4 -> column + " IS" + not + " NULL";
            default ->
                column + not + " LIKE '"
                        + Stream.generate(() -> any(random, List.of("%", "%", "_", "a", "b", "ab", "é", "!%", "!_")))
                                .limit(1 + random.nextInt(4))
                                .collect(Collectors.joining())
                        + "' ESCAPE '!'";
        };
    }

    /** DuckDB's TRUNC takes no dates, and its UPPER changes the sharp s. */
    private static String call(Random random, String column) {
        String call = switch (column) {
            case "s", "u" -> "LOWER(" + column + ")";
            case "d", "t" -> column;
            default -> "TRUNC(" + column + ", " + random.nextInt(-2, 3) + ")";
        };
        return call + " " + any(random, SIGNS) + " " + literal(random, column);
    }

    private static String literal(Random random, String column) {
        return random.nextInt(20) == 0
                ? "NULL"
                : switch (column) {
                    case "s", "u" -> "'" + any(random, Assortment.TEXTS).replace("'", "''") + "'";
                    case "d", "t" ->
                        random.nextBoolean()
                                ? "TIMESTAMP '" + any(random, Assortment.TIMES) + "'"
                                : "DATE '" + any(random, Assortment.TIMES).substring(0, 10) + "'";
                    case "f" -> any(random, Assortment.DOUBLES.subList(0, 6));
                    default -> any(random, Assortment.NUMBERS);
                };
    }
}
