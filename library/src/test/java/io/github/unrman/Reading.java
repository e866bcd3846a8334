package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What many tests do with a backup. */
final class Reading {
    private Reading() {}

    static OpenOptions options() {
        return new OpenOptions().cacheFolder(null).overwrite(true);
    }

    static OracleBackup open(Path source) {
        return open(source, options());
    }

    static OracleBackup open(Path source, OpenOptions options) {
        return open(List.of(source), options);
    }

    static OracleBackup open(List<Path> sources, OpenOptions options) {
        return OracleBackup.open(sources.stream().map(Path::toString).toList(), options);
    }

    static List<List<String>> rows(Path source, String table) {
        return rows(source, table, options());
    }

    static List<List<String>> rows(Path source, String table, OpenOptions options) {
        try (OracleBackup backup = open(source, options)) {
            return rows(backup.table(table).scan());
        }
    }

    static List<List<String>> rows(Scan scan) {
        List<List<String>> rows = new ArrayList<>();
        scan.forEach(into(rows));
        return rows;
    }

    /** Collects each value as text, with times as the corpus writes them. */
    static Consumer<ColumnBatch> into(List<List<String>> rows) {
        return batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<String> values = new ArrayList<>();
                for (int column = 0; column < batch.columns().size(); column++) {
                    values.add(text(Values.get(batch, column, row)));
                }
                rows.add(values);
            }
        };
    }

    static List<List<String>> expected(long count, LongFunction<Object[]> row) {
        return LongStream.range(0, count)
                .mapToObj(i -> Arrays.stream(row.apply(i)).map(Reading::text).toList())
                .toList();
    }

    /** Row order is unspecified, and AssertJ's own comparison in any order takes quadratic time. */
    static List<String> sorted(List<List<String>> rows) {
        return rows.stream().map(Object::toString).sorted().toList();
    }

    /** As many seeds as {@code -Dunrman.seeds} asks for, from {@code -Dunrman.firstSeed} on. */
    static LongStream seeds(int byDefault) {
        long first = Long.getLong("unrman.firstSeed", 0);
        return LongStream.range(first, first + Integer.getInteger("unrman.seeds", byDefault));
    }

    /** Removes what an earlier seed wrote, as hundreds of seeds write tens of gigabytes. */
    static void empty(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static AbstractStringAssert<?> assertRefused(Refusal.Kind kind, ThrowingCallable job) {
        Refusal refusal = catchThrowableOfType(Refusal.class, job);
        assertThat(refusal).as("a refusal").isNotNull();
        assertThat(refusal.kind()).as(refusal.getMessage()).isEqualTo(kind);
        return assertThat(refusal.getMessage());
    }

    private static String text(Object value) {
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : Objects.toString(value, null);
    }
}
