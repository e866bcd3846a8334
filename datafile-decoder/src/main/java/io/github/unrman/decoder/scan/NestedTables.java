package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.object.Elements;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TypeMapping;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nested tables among a scan's columns. Each storage table is read whole, at the scan's own moment and under the
 * same checks, before the first row that needs it. The scan's threads share it, and another process starts afresh.
 */
final class NestedTables implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int SHARE_OF_HEAP = 8;
    private static final String MEMORY_PROPERTY = "unrman.nestedTableBytes";

    private final Map<Long, TableScan> scans = new HashMap<>();
    /** Soft, since a batch keeps the plans of the tables that it is done with. */
    private transient @Nullable Map<List<Long>, SoftReference<StorageTable>> read;

    /** Plans the storage tables of some columns, and refuses what their definitions rule out. */
    void plan(List<StoredColumn> columns, ScanPlanner planner, ReadOptions options) {
        for (TableDefinition storage :
                columns.stream().flatMap(StoredColumn::storageTables).toList()) {
            try {
                if (options.deleted()) {
                    throw Refusal.of(Reason.UNSUPPORTED, "nothing tells which elements a deleted row had");
                }
                List<Column> both = storage.columns().stream()
                        .map(column ->
                                new Column(column.name(), column.type(), TypeMapping.nested(column.type(), null)))
                        .toList();
                scans.put(storage.name().objectId(), planner.plan(storage, both, null));
            } catch (Refusal e) {
                throw explained(e);
            }
        }
    }

    /** Theirs, and those of the nested tables within them. */
    Stream<RowScan> rows() {
        return scans.values().stream()
                .flatMap(scan -> Stream.concat(
                        Stream.of(scan.rows()), scan.columns().nested().rows()));
    }

    /** For one thread. A refusal waits for the first row that needs the elements. */
    Elements.Finder elements(TableDefinition storage, SegmentSource source, Checkpoint moment) {
        try {
            return read(storage.name().objectId(), source, moment).finder(source);
        } catch (Refusal e) {
            return setId -> {
                throw explained(e);
            };
        }
    }

    private synchronized StorageTable read(long id, SegmentSource source, Checkpoint moment) {
        read = read == null ? new HashMap<>() : read;
        List<Long> key = List.of(id, moment.scn());
        SoftReference<StorageTable> kept = read.get(key);
        StorageTable table = kept == null ? null : kept.get();
        if (table == null) {
            TableScan scan = Objects.requireNonNull(scans.get(id));
            long mostBytes = Long.getLong(MEMORY_PROPERTY, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
            table = new StorageTable(scan.columns(), scan.rows().at(moment), source, mostBytes);
            read.put(key, new SoftReference<>(table));
        }
        return table;
    }

    private static Refusal explained(Refusal refusal) {
        Refusal named = refusal.about("a nested table");
        return refusal.kind() != Refusal.Kind.INPUT
                ? named
                : named.advising(Remedy.use(
                        Setting.COLUMN_TYPE, "NAME=bytes", "for its set id, and export its storage table by name"));
    }
}
