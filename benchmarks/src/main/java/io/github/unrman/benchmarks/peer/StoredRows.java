package io.github.unrman.benchmarks.peer;

import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.OracleCharset;
import io.github.unrman.testdata.value.ValueEncoder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** The benchmark table as Oracle stores its values, but with no blocks: each is a length byte, 0 for null, and its bytes. */
public final class StoredRows {
    private StoredRows() {}

    public static void write(Path file, long rows) throws IOException {
        List<DataType> types = Stream.of(BenchmarkTable.COLUMNS.split(", "))
                .map(column -> DataType.parse(column.substring(column.indexOf(' ') + 1)))
                .toList();
        ValueEncoder encoder = new ValueEncoder(OracleCharset.AL32UTF8, OracleCharset.AL16UTF16, ZoneOffset.UTC);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
            for (long index = 0; index < rows; index++) {
                Object[] row = BenchmarkTable.row(index);
                for (int i = 0; i < row.length; i++) {
                    byte[] stored = row[i] == null ? new byte[0] : encoder.encode(types.get(i), row[i]);
                    out.write(stored.length);
                    out.write(stored);
                }
            }
        }
    }
}
