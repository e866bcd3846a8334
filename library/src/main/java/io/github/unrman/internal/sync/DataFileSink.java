package io.github.unrman.internal.sync;

import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.Footer;
import io.github.unrman.internal.output.FormatSink;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.parquet.EncodedRowGroup;
import io.github.unrman.parquet.ParquetOutput;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file with the ids of a lake's fields, or none if there are no rows. */
final class DataFileSink extends FormatSink<EncodedRowGroup> {
    private final DataFolder folder;
    private final List<LakeTable.Field> fields;

    private final Supplier<@Nullable String> name;

    private Destination.@Nullable PendingFile pending;
    private @Nullable ParquetOutput output;

    /** The name is asked for once all rows have come. Null says that the lake has them already. */
    DataFileSink(DataFolder folder, List<LakeTable.Field> fields, Options options, Supplier<@Nullable String> name) {
        super((ParquetFormat) options.get(Option.FORMAT));
        this.folder = folder;
        this.fields = fields;
        this.name = name;
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    @Override
    public void append(EncodedRowGroup part, long rows) {
        write(folder, () -> {
            if (output == null) {
                pending = folder.create(fields);
                output = new ParquetOutput(pending.stream(), declared(), fieldIds());
            }
            output.append(part);
        });
    }

    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        write(folder, () -> {
            String fileName = name.get();
            if (fileName == null) {
                abort();
            } else if (output != null && pending != null) {
                output.finish(Footer.VERSION, Footer.ofDecryption(outcome));
                folder.commit(pending, fileName, outcome.rows());
            }
        });
        return outcome;
    }

    @Override
    public void abort() {
        if (pending != null) {
            pending.close();
        }
        pending = null;
        output = null;
    }

    private List<Column> declared() {
        return heading().columns().stream()
                .map(column -> column.withLeaves(leaf -> leaf.type() == ColumnType.Simple.JSON
                        ? new Column(leaf.name(), leaf.oracleType(), ColumnType.Simple.STRING)
                        : leaf))
                .toList();
    }

    private List<Integer> fieldIds() {
        return fields.stream().flatMap(field -> field.ids().stream()).toList();
    }
}
