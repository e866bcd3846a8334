package io.github.unrman;

import io.github.unrman.internal.files.AtomicFile;
import io.github.unrman.internal.files.LobFolder;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.output.Export;
import io.github.unrman.internal.output.FileSeries;
import io.github.unrman.internal.output.HeldStream;
import io.github.unrman.internal.scan.Attempts;
import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are ready to be read, any number of times. Their order is repeatable but unspecified. Each way to read them
 * throws a {@link io.github.unrman.model.Refusal} unless they are right.
 */
public final class Scan {
    private final Attempts attempts;
    private final @Nullable LobFolder lobs;
    private final Outputs outputs;
    private final int threads;
    private final Progress progress;

    Scan(Attempts attempts, @Nullable LobFolder lobs, Outputs outputs, int threads, Progress progress) {
        this.attempts = attempts;
        this.lobs = lobs;
        this.outputs = outputs;
        this.threads = threads;
        this.progress = progress;
    }

    /** The columns of each batch, in order. */
    public List<Column> columns() {
        return attempts.first().columns();
    }

    /**
     * Streams the rows on the calling thread. Some checks need all blocks, so trust the rows only once this returns.
     *
     * @param consumer takes each batch, which is valid only during the call
     */
    public ScanResult forEach(Consumer<ColumnBatch> consumer) {
        return withLobs(() -> stream(attempts.first(), consumer));
    }

    /**
     * Streams the rows to a consumer that can start over. So, like an export, it can fall back on another moment when
     * the rows of the first cannot be shown to be committed.
     *
     * @param start is called before each try, and must drop the rows so far
     */
    public ScanResult forEach(Runnable start, Consumer<ColumnBatch> consumer) {
        return attempts.run(rows -> {
            start.run();
            return withLobs(() -> stream(rows, consumer));
        });
    }

    /**
     * Writes the rows into files of at most a given size, each of which can be read by itself. If one is enough, it has
     * the name given; if not, {@code orders.parquet} stands for {@code orders.0001.parquet} and on. A file is larger
     * only if one batch of rows, about 256 kB as Oracle stores them, is.
     */
    public List<ExportResult> export(Path file, Format format, long maxFileBytes) {
        return attempts.run(rows -> {
            try (FileSeries<?> files = new FileSeries<>(file, format.output(), columns(), maxFileBytes, outputs)) {
                withLobs(() -> files.write(rows, threads, progress));
                return files.commit();
            }
        });
    }

    /** Writes the rows as Parquet. */
    public ExportResult export(Path file) {
        return export(file, Format.PARQUET);
    }

    /** Writes the rows. Whatever happens, no file stands under this name unless it is complete. */
    public ExportResult export(Path file, Format format) {
        return attempts.run(rows -> {
            try (AtomicFile output = outputs.create(file)) {
                Export<?, ?> export = new Export<>(rows, format.output(), progress);
                ScanResult result = withLobs(() -> export.writeTo(output.stream(), file.toString(), threads));
                return new ExportResult(file, output.commit(), rows.columns(), result);
            }
        });
    }

    /**
     * Writes the rows to a stream, which is flushed but not closed. The first 8 MB are held back, so a small export
     * that is refused writes nothing. If a larger one is refused, what it wrote must be discarded.
     */
    public ScanResult export(OutputStream out, Format format) {
        HeldStream held = new HeldStream(out);
        return held.attempt(
                attempts,
                rows -> withLobs(
                        () -> new Export<>(rows, format.output(), progress).writeTo(held, "the output", threads)));
    }

    private ScanResult withLobs(Supplier<ScanResult> job) {
        return lobs == null ? job.get() : lobs.fill(outputs.overwrite(), job);
    }

    static <T> ScanResult stream(RowSource<T> rows, Consumer<ColumnBatch> consumer) {
        List<T> tallies = new ArrayList<>();
        try (RowSource.Reader<T> reader = rows.newReader(consumer)) {
            for (int split = 0; split < rows.splitCount(); split++) {
                tallies.add(reader.read(split, () -> false));
            }
        }
        return rows.conclude(tallies);
    }
}
