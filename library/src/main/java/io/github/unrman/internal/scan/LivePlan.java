package io.github.unrman.internal.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.live.JdbcServer;
import io.github.unrman.live.LiveCatalog;
import io.github.unrman.live.RangeReader;
import io.github.unrman.live.RowRange;
import io.github.unrman.live.ServerTable;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows, read from a running database. Each reader has its own session, and all read as of one SCN.
 *
 * @param where SQL that the server tests each row by, or null
 */
public record LivePlan(
        JdbcServer server,
        ServerTable table,
        TableOrigin origin,
        Request request,
        @Nullable String where,
        List<RowRange> splits)
        implements TablePlan<RowRange> {
    /** A range becomes a row group. */
    private static final long RANGE_BYTES = 24L << 20;

    public static LivePlan of(JdbcServer server, LiveCatalog catalog, String name, Options options) {
        if (options.isSet(Option.PARTITIONS) || options.isSet(Option.LOBS_TO)) {
            throw Refusal.usage("partitions can be chosen, and LOBs written to files, only from a backup");
        }
        ServerTable table = catalog.table(name);
        TableOrigin origin = new TableOrigin(
                table.database(), table.dbid(), table.container(), Names.dotted(table.owner(), table.name()));
        try {
            Request asked = request(table, name, options);
            Stages all = asked.stages();
            // The server tests the WHERE, so the columns that only it needs are not fetched.
            Stages fetched = new Stages(
                    all.input().subList(0, asked.selected()), null, all.stages(), all.limit(), all.badValuesAsNull());
            Request request = new Request(fetched, asked.selected(), asked.notes(), asked.choices(), asked.countName());
            List<RowRange> ranges =
                    all.limit() == Long.MAX_VALUE ? catalog.ranges(table, RANGE_BYTES) : List.of(RowRange.ALL);
            return new LivePlan(server, table, origin, request, Objects.toString(all.where(), null), ranges);
        } catch (Refusal e) {
            throw e.about(origin.toString());
        }
    }

    /** Of a plan with no query: those of its rows that pass some SQL, at the same SCN and in one session. */
    public LivePlan where(String condition) {
        return new LivePlan(server, table, origin, request, condition, List.of(RowRange.ALL));
    }

    @Override
    public TableHeading heading() {
        return new TableHeading(origin, request.stages().columns(), null);
    }

    @Override
    public long bytes(RowRange split) {
        return split.bytes();
    }

    @Override
    public Reader<RowRange> newReader(Consumer<ColumnBatch> rows) {
        Stages stages = request.stages();
        Stages.Run run = stages.into(rows);
        RangeReader reader = new RangeReader(server, table, stages.input());
        return new Reader<>() {
            @Override
            public SplitCounts read(RowRange range, BooleanSupplier enough) {
                try {
                    reader.read(range, where, stages.limit(), run, enough);
                    return run.finish();
                } catch (Refusal e) {
                    throw e.about(origin.toString());
                }
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }

    @Override
    public ScanOutcome conclude(List<SplitCounts> splits) {
        return request.exact(origin, new Checkpoint(table.scn(), table.time()), null, splits);
    }

    private static Request request(ServerTable table, String name, Options options) {
        if (options.get(Option.ROWID) && !table.hasRowIds()) {
            throw Refusal.usage(
                    "it is a view or index-organized, so its rows have no ROWID", Remedy.omit(Setting.ROWID));
        }
        Option.ParsedQuery query = options.find(Option.QUERY);
        // A query may name the table by the same synonym.
        if (query != null && !query.select().table().equals(Identifiers.parse(name))) {
            query.select().requireTable(table.owner(), List.of(table.name()));
        }
        TableName own = new TableName(table.owner(), table.name(), 0, false);
        return Request.of(
                ColumnPatterns.resolve(options, table.container(), own, table.columns()), table.columns(), false);
    }
}
