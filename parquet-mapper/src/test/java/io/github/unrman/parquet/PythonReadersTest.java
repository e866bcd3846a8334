package io.github.unrman.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** UNRMAN_TEST_PYTHON names a Python that has all the readers. Without it, those that python3 lacks are skipped. */
class PythonReadersTest {
    private static final int NOT_INSTALLED = 3;
    private static final String PYTHON = System.getenv("UNRMAN_TEST_PYTHON");
    private static final Path SCRIPT =
            Path.of(System.getProperty("unrman.root"), "parquet-mapper/src/test/resources/read_back.py");
    private static final List<String> FILES = new ArrayList<>();

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        for (int seed : RandomTables.seeds(6).toArray()) {
            int rows = seed == 0 ? 20_000 : new SplittableRandom(seed).nextInt(1, 3000);
            PageCodec compression = List.of(PageCodec.values()).get(seed % PageCodec.values().length);
            write(new RandomTables(seed).table(rows), compression, rows / (1 + seed % 3) + 1);
        }
        for (int rows : new int[] {1, 2, 65, 256, 257, 258, 513}) {
            SplittableRandom random = new SplittableRandom(rows);
            Table table = new Table();
            IntStream.range(0, Long.SIZE)
                    .forEach(dropped -> table.with(
                            Simple.INT64,
                            LongStream.range(0, rows)
                                    .map(i -> (i << 20) + (random.nextLong() >> dropped))
                                    .boxed()
                                    .toList()));
            write(table, PageCodec.ZSTD, rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow", "polars", "fastparquet"})
    void everyTypeAndEncodingComesBack(String reader) throws InterruptedException, IOException {
        List<String> command = new ArrayList<>(List.of(Objects.toString(PYTHON, "python3"), SCRIPT.toString(), reader));
        command.addAll(FILES);
        Process python;
        try {
            python = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            assumeTrue(PYTHON != null, "python3 is not installed");
            throw e;
        }
        String printed = new String(python.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assumeTrue(python.waitFor() != NOT_INSTALLED || PYTHON != null, reader + " is not installed");
        assertThat(python.exitValue()).as(printed).isZero();
        assertThat(printed.lines()).containsAll(FILES);
    }

    private static void write(Table table, PageCodec compression, int groupRows) throws IOException {
        Path file = table.write(folder.resolve(FILES.size() + ".parquet"), compression, 500, groupRows);
        List<String> columns = IntStream.range(0, table.columns.size())
                .mapToObj(i -> "[\"" + kind(table.columns.get(i).type()) + "\"," + json(table.values.get(i)) + "]")
                .toList();
        Files.writeString(Path.of(file + ".json"), columns.toString());
        FILES.add(file.toString());
    }

    private static String kind(ColumnType type) {
        if (type instanceof ColumnType.ListOf list) {
            return "LIST " + kind(list.element());
        } else if (type instanceof ColumnType.Decimal decimal) {
            return "DECIMAL " + decimal.scale();
        }
        return type instanceof Simple simple ? simple.name() : "TIMESTAMP";
    }

    private static String json(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(PythonReadersTest::json).collect(Collectors.joining(",", "[", "]"));
        }
        return value instanceof Binary bytes ? '"' + HexFormat.of().formatHex(bytes.getBytes()) + '"' : "" + value;
    }
}
