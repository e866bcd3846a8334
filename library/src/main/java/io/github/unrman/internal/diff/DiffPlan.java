package io.github.unrman.internal.diff;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.internal.changes.ChangeColumns;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.SplitCounts;
import io.github.unrman.internal.scan.Stages;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two spills, a few buckets at a time, and gives those that differ.
 *
 * @param byOperation whether all inserts come first and all deletes last, so that to undo them breaks no unique key
 */
record DiffPlan(
        TableHeading heading,
        Request request,
        RowCodec codec,
        RowSpill earlier,
        RowSpill later,
        long fromScn,
        Checkpoint to,
        boolean byOperation)
        implements TablePlan<DiffPlan.Buckets> {

    /** What a worker holds of both sides at a time. */
    private static final long SPLIT_BYTES = 24L << 20;

    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_BYTES = 256 << 10;

    /** Some buckets. One that is too large by itself is taken in several rounds, each of a share of its hashes. With an operation, only those rows are given. */
    record Buckets(
            int first,
            int end,
            int round,
            int rounds,
            long bytes,
            @Nullable String operation) {}

    /** The output's columns: {@code _OP}, the table's columns and, if asked for, their old values. */
    static List<Column> columns(List<Column> table, boolean withOlder) {
        OracleType operation = OracleType.sized(OracleType.Kind.VARCHAR2, 8, false);
        List<Column> all = new ArrayList<>(List.of(new Column("_OP", operation, ColumnType.Simple.STRING)));
        all.addAll(table);
        all.addAll(withOlder ? ChangeColumns.older(table) : List.of());
        return all;
    }

    @Override
    public List<Buckets> splits() {
        List<Buckets> splits = new ArrayList<>();
        for (int first = 0, end = 0; first < RowSpill.BUCKETS; first = end) {
            long bytes = bytes(end++);
            while (end < RowSpill.BUCKETS && bytes + bytes(end) <= SPLIT_BYTES) {
                bytes += bytes(end++);
            }
            int rounds = (int) ((bytes - 1) / SPLIT_BYTES + 1);
            for (int round = 0; round < rounds; round++) {
                splits.add(new Buckets(first, end, round, rounds, bytes / rounds, null));
            }
        }
        return !byOperation
                ? splits
                : Stream.of("INSERT", "UPDATE", "DELETE")
                        .flatMap(operation -> splits.stream()
                                .map(each -> new Buckets(
                                        each.first(),
                                        each.end(),
                                        each.round(),
                                        each.rounds(),
                                        each.bytes(),
                                        operation)))
                        .toList();
    }

    @Override
    public long bytes(Buckets split) {
        return split.bytes();
    }

    @Override
    public Reader<Buckets> newReader(Consumer<ColumnBatch> rows) {
        Stages.Run stages = request.stages().into(rows);
        Output output = new Output(stages);
        return (split, enough) -> {
            if (!stages.atLimit() && !enough.getAsBoolean()) {
                RowPairs pairs = new RowPairs(codec, split);
                earlier.read(split.first(), split.end(), pairs::add);
                pairs.startLater();
                later.read(split.first(), split.end(), pairs::add);
                try {
                    pairs.forEachDifference((bytes, before, after) -> {
                        if (split.operation() == null || split.operation().equals(operation(before, after))) {
                            output.add(bytes, before, after);
                        }
                    });
                } catch (Refusal e) {
                    throw e.about(heading.origin().toString());
                }
                output.flush();
            }
            return stages.finish();
        };
    }

    @Override
    public ScanOutcome conclude(List<SplitCounts> splits) {
        Map<String, Long> badValues = new LinkedHashMap<>(later.badValues());
        earlier.badValues().forEach((column, count) -> badValues.merge(column, count, Long::sum));
        return request.exact(heading.origin(), to, fromScn + 1, splits, badValues);
    }

    private static String operation(int before, int after) {
        return before < 0 ? "INSERT" : after < 0 ? "DELETE" : "UPDATE";
    }

    private long bytes(int bucket) {
        return earlier.bytes(bucket) + later.bytes(bucket);
    }

    /** Collects the differences into batches. */
    private final class Output {
        private final ColumnBatch batch = new ColumnBatch(request.stages().input(), BATCH_ROWS);
        private final Consumer<ColumnBatch> next;
        private int row;
        private long bytes;

        Output(Consumer<ColumnBatch> next) {
            this.next = next;
        }

        void add(ByteBuffer rows, int before, int after) {
            if (row == 0) {
                batch.start(BATCH_ROWS);
            }
            int shown = after < 0 ? before : after;
            ((BytesVector) batch.vector(0)).setText(row, operation(before, after));
            RowCodec.readRowId(rows, shown, batch, row);
            codec.read(rows, shown, batch, 1, row);
            if (batch.columns().size() > 1 + codec.columns().size()) {
                codec.read(
                        rows,
                        after < 0 ? -1 : before,
                        batch,
                        1 + codec.columns().size(),
                        row);
            }
            bytes += RowCodec.end(rows, shown) - shown + (before < 0 ? 0 : RowCodec.end(rows, before) - before);
            if (++row == BATCH_ROWS || bytes >= BATCH_BYTES) {
                flush();
            }
        }

        void flush() {
            if (row > 0) {
                batch.truncate(row);
                next.accept(batch);
            }
            row = 0;
            bytes = 0;
        }
    }
}
