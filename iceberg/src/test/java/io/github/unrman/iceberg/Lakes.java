package io.github.unrman.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Scan;
import io.github.unrman.SyncOptions;
import io.github.unrman.Values;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Reads lakes with code that we did not write, and exports to hold them against. Rows are sorted lines of text. */
final class Lakes {
    private static final String PYTHON = System.getenv("UNRMAN_TEST_PYICEBERG");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

    private Lakes() {}

    /** Iceberg's own access to local files. */
    @SuppressWarnings("serial")
    static final class LocalIo implements FileIO {
        @Override
        public InputFile newInputFile(String path) {
            return org.apache.iceberg.Files.localInput(file(path));
        }

        @Override
        public OutputFile newOutputFile(String path) {
            return org.apache.iceberg.Files.localOutput(file(path));
        }

        @Override
        public void deleteFile(String path) {
            assertThat(file(path).delete()).isTrue();
        }

        @Override
        public Map<String, String> properties() {
            return Map.of();
        }

        private static File file(String path) {
            return new File(path.replaceFirst("^file:", ""));
        }
    }

    static OpenOptions options() {
        return new OpenOptions().cacheFolder(null);
    }

    static OracleBackup open(Path source) {
        return OracleBackup.open(List.of(source.toString()), options());
    }

    /** With ranges so small that a small table has many. */
    static SyncOptions in(Path warehouse) {
        return new SyncOptions().warehouse(warehouse.toString()).rangeBytes(32 << 10);
    }

    /** Its newest version, or null if it has none. */
    static Table table(Path folder) {
        int version = 0;
        while (Files.exists(folder.resolve("metadata/v" + (version + 1) + ".metadata.json"))) {
            version++;
        }
        return version == 0
                ? null
                : new BaseTable(
                        new StaticTableOperations(folder + "/metadata/v" + version + ".metadata.json", new LocalIo()),
                        folder.toString());
    }

    static List<String> rows(Table table) {
        return rows(table, table.currentSnapshot());
    }

    static List<String> rows(Table table, Snapshot snapshot) {
        List<String> rows = new ArrayList<>();
        try (CloseableIterable<Record> records =
                IcebergGenerics.read(table).useSnapshot(snapshot.snapshotId()).build()) {
            for (Record record : records) {
                Map<String, String> row = new LinkedHashMap<>();
                record.struct().fields().forEach(field -> row.put(field.name(), text(record.getField(field.name()))));
                rows.add(row.toString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.stream().sorted().toList();
    }

    static List<String> rows(Scan export) {
        List<String> rows = new ArrayList<>();
        export.forEach(rows::clear, batch -> {
            for (int at = 0; at < batch.rowCount(); at++) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int column = 0; column < batch.columns().size(); column++) {
                    row.put(batch.columns().get(column).name(), text(Values.get(batch, column, at)));
                }
                rows.add(row.toString());
            }
        });
        return rows.stream().sorted().toList();
    }

    static boolean hasPyIceberg() {
        return PYTHON != null;
    }

    /** Every snapshot of some tables, as "FOLDER SCN". The test ends here as skipped where there is no PyIceberg. */
    static Map<String, List<String>> byPyIceberg(Collection<Path> tables) throws Exception {
        assumeTrue(hasPyIceberg(), "UNRMAN_TEST_PYICEBERG names no Python with pyiceberg and pyarrow");
        List<String> command = new ArrayList<>(
                List.of(PYTHON, System.getProperty("unrman.root") + "/iceberg/src/test/resources/read_lake.py"));
        tables.forEach(table -> command.add(table.toString()));
        Process python = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Map<String, List<String>> snapshots = new TreeMap<>();
        List<String> rows = new ArrayList<>();
        for (String line : python.inputReader(StandardCharsets.UTF_8).lines().toList()) {
            if (line.startsWith("# ")) {
                rows = new ArrayList<>();
                snapshots.put(line.substring(2), rows);
            } else {
                rows.add(line);
            }
        }
        assertThat(python.waitFor()).isZero();
        snapshots.values().forEach(Collections::sort);
        return snapshots;
    }

    private static String text(Object value) {
        if (value instanceof LocalDateTime time) {
            return TIME.format(time);
        } else if (value instanceof Record struct) {
            return text(struct.struct().fields().stream()
                    .map(field -> struct.getField(field.name()))
                    .toList());
        } else if (value instanceof Map<?, ?> fields) {
            return text(fields.values());
        } else if (value instanceof Collection<?> members) {
            return members.stream().map(Lakes::text).toList().toString();
        } else if (value instanceof OffsetDateTime time) {
            return text(time.toInstant());
        } else if (value instanceof Instant time) {
            return text(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
        } else if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return text(bytes);
        } else if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
    }
}
