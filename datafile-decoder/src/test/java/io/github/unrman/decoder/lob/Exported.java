package io.github.unrman.decoder.lob;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.ScanReport;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.value.Decoded;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.TypeMapping;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table with LOBs read to its end: each value as {@link Decoded} shows it, by the text of the first column. */
public record Exported(Map<String, List<String>> rows, ScanReport report) {
    /** Keeps the files in memory. */
    public static final class Files implements LobSink {
        private static final long serialVersionUID = 1L;

        public final transient Map<String, ByteArrayOutputStream> contents = new ConcurrentHashMap<>();

        @Override
        public OutputStream create(String path) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            assertThat(contents.put(path, file)).as("an earlier " + path).isNull();
            return file;
        }

        @Override
        public void delete(String path) {
            contents.remove(path);
        }
    }

    public static Exported ofTable(BlockSource blocks, ReadOptions options, @Nullable LobSink sink) {
        Database database = Database.open(blocks, options);
        return of(blocks, database, Rows.define(database.containers().get(0), "T"), sink);
    }

    public static Exported ofTable(BlockSource blocks) {
        return ofTable(blocks, ReadOptions.DEFAULT, null);
    }

    public static Exported ofObject(
            BlockSource blocks, ReadOptions options, long id, String columns, @Nullable LobSink sink) {
        Database database = Database.open(blocks, options);
        return of(blocks, database, database.defineByObjectId(id, ColumnList.parse(columns), file -> true), sink);
    }

    private static Exported of(
            BlockSource blocks, Database database, TableDefinition declared, @Nullable LobSink sink) {
        TableDefinition table = database.withVectorFormats(declared);
        List<Column> columns = table.columns().stream()
                .map(c -> new Column(
                        c.name(),
                        c.type(),
                        sink != null && LobSink.takes(c.type())
                                ? ColumnType.Simple.STRING
                                : TypeMapping.of(c.type(), null)))
                .toList();
        TableScan scan = database.plan(table, columns, sink);
        Map<String, List<String>> rows = new TreeMap<>();
        TableReader reader = scan.reader(database.source(), batch -> {
            List<List<String>> shown = IntStream.range(0, columns.size())
                    .mapToObj(i -> Decoded.show(columns.get(i).type(), batch.vector(i), batch.rowCount()))
                    .toList();
            for (int i = 0; i < batch.rowCount(); i++) {
                int row = i;
                rows.put(
                        shown.get(0).get(row),
                        shown.stream().skip(1).map(values -> values.get(row)).toList());
            }
        });
        blocks.splits(scan.ranges(), 1 << 20).forEach(split -> blocks.scan(split, reader));
        return new Exported(rows, scan.conclude(List.of(reader.finish())));
    }

    /** The second column of a row. */
    public String value(Object key) {
        return Objects.requireNonNull(rows.get(key.toString())).get(0);
    }
}
