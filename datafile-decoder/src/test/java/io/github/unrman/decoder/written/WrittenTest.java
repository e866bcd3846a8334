package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/** Tests on databases from the independent writer. */
abstract class WrittenTest {
    static final String COLUMNS = "ID NUMBER(10), NAME VARCHAR2(4000), AMOUNT NUMBER(10,2)";

    @TempDir
    Path folder;

    WrittenDatabase written;

    private int generation;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("unrman.seeds", 6));
    }

    /** A database whose release, byte order and unsettled details are drawn from a seed. */
    static Database database(int seed) {
        return new Database("ORCL")
                .seed(seed)
                .release(List.of(Release.values()).get(seed % 3))
                .byteOrder(seed % 2 == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    /** A row of {@link #COLUMNS}, with NULLs and a value of more than 250 bytes now and then. */
    static Object[] row(long i) {
        return new Object[] {
            i, i % 7 == 3 ? null : "n" + i + "x".repeat((int) (i % 11 == 5 ? 400 : i % 13)), i % 5 == 1 ? null : i * 3
        };
    }

    static List<String> lines(long count, LongFunction<Object[]> row, LongPredicate kept) {
        return LongStream.range(0, count)
                .filter(kept)
                .mapToObj(i -> Arrays.stream(row.apply(i))
                        .map(value -> Objects.toString(value, ""))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    static List<String> lines(long count) {
        return lines(count, WrittenTest::row, i -> true);
    }

    /** Compares without regard to order, and quickly. */
    static void assertSameLines(List<String> actual, List<String> expected) {
        Map<String, Integer> surplus = new TreeMap<>();
        actual.forEach(line -> surplus.merge(line, 1, Integer::sum));
        expected.forEach(line -> surplus.merge(line, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        assertThat(surplus.entrySet().stream().limit(3))
                .as(surplus.size() + " rows too many (+) or missing (-)")
                .isEmpty();
    }

    MemoryBlocks write(Database database) {
        Path next = folder.resolve("" + generation++);
        written = written == null ? database.write(next) : database.writeAfter(written, next);
        return MemoryBlocks.of(written.paths());
    }
}
