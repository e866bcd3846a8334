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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nested tables among a scan's columns. Each storage table is read whole, at the scan's own moment and under the
 * same checks, before the first row that needs it. The scan's threads share it, and another process starts afresh.
 */
final class NestedTables implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int SHARE_OF_HEAP = 4;

    private final Map<Long, TableScan> scans = new HashMap<>();
    /** Soft, since a batch keeps the plans of the tables that it is done with. */
    private transient @Nullable Map<List<Long>, SoftReference<Elements>> read;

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

    /** A refusal waits for the first row that needs the elements. */
    synchronized Supplier<Elements> elements(TableDefinition storage, SegmentSource source, Checkpoint moment) {
        read = read == null ? new HashMap<>() : read;
        List<Long> key = List.of(storage.name().objectId(), moment.scn());
        SoftReference<Elements> kept = read.get(key);
        Elements known = kept == null ? null : kept.get();
        try {
            Elements elements =
                    known != null ? known : read(Objects.requireNonNull(scans.get(key.get(0))), source, moment);
            read.put(key, new SoftReference<>(elements));
            return () -> elements;
        } catch (Refusal e) {
            return () -> {
                throw explained(e);
            };
        }
    }

    private static Elements read(TableScan planned, SegmentSource source, Checkpoint moment) {
        ColumnPlan columns = planned.columns();
        RowScan rows = planned.rows().at(moment);
        Elements elements = new Elements(
                columns.stored().get(0),
                columns.stored().get(1),
                Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
        ScanCounts counts;
        try {
            counts = rows.run(source.blocks(), List.of(columns.cells(source, rows, elements::add)), block -> {});
        } catch (Refusal e) {
            throw e.about(columns.table().name().toString());
        }
        ScanReport report = new TableScan(columns, rows).conclude(List.of(counts));
        if (!report.losses().isEmpty()) {
            // Nothing tells whose the lost elements were, and a collection is never shortened.
            throw Refusal.of(Reason.DAMAGED, report.losses().get(0))
                    .about(columns.table().name().toString());
        }
        return elements.sorted(report.exact());
    }

    private static Refusal explained(Refusal refusal) {
        Refusal named = refusal.about("a nested table");
        return refusal.kind() != Refusal.Kind.INPUT
                ? named
                : named.advising(Remedy.use(
                        Setting.COLUMN_TYPE, "NAME=bytes", "for its set id, and export its storage table by name"));
    }
}
