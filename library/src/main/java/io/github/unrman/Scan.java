package io.github.unrman;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ConsumerSink;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.FileSink;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.output.StreamSink;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.internal.partition.FolderKey;
import io.github.unrman.internal.partition.FolderSink;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are ready to be read, any number of times. Their order is repeatable but unspecified. Each way to read them
 * gives the same rows at the same SCN, or throws a {@link Refusal}.
 *
 * <p>Of an online backup, the rows of the first SCN that is tried may turn out not to be provable. A file then starts
 * over at another. The ways that cannot start over read the rows twice where such another SCN exists: once to choose.
 */
public final class Scan {
    private final Function<Options, Candidates> planner;
    private final Destination destination;
    private final @Nullable Path lobFolder;
    private @Nullable Candidates rows;

    /** The planner is given more options: none, or those of a format that needs other types. */
    Scan(Function<Options, Candidates> planner, Destination destination, @Nullable Path lobFolder) {
        this.planner = planner;
        this.destination = destination;
        this.lobFolder = lobFolder;
    }

    /** The columns of each batch, in order. With archived logs among the sources, this may have to choose the SCN. */
    public List<Column> columns() {
        return rows().columns();
    }

    /**
     * Streams the rows on the calling thread. Some checks need all blocks, so trust the rows only once this returns.
     *
     * @param consumer takes each batch, which is valid only during the call
     */
    public ScanResult forEach(Consumer<ColumnBatch> consumer) {
        return ScanResult.of(rows().into(new ConsumerSink(null, consumer)));
    }

    /**
     * Streams the rows to a consumer that can start over, as a file does.
     *
     * @param start is called before each try, and must drop the rows so far
     */
    public ScanResult forEach(Runnable start, Consumer<ColumnBatch> consumer) {
        return ScanResult.of(rows().into(new ConsumerSink(start, consumer)));
    }

    /** Lets the caller pull the batches. */
    public BatchReader reader() {
        return new BatchReader(rows().plan());
    }

    /** Writes the rows as Parquet. */
    public ExportResult export(Path file) {
        return export(file, Format.PARQUET);
    }

    /** Writes the rows. Whatever happens, no file stands under this name unless it is complete. */
    public ExportResult export(Path file, Format format) {
        return write(file, format, null).get(0);
    }

    /**
     * Writes the rows into files of at most a given size, each of which can be read by itself. If one is enough, it has
     * the name given; if not, {@code orders.parquet} stands for {@code orders.0001.parquet} and on. A file is larger
     * only if one batch of rows, about 256 kB as Oracle stores them, is.
     */
    public List<ExportResult> export(Path file, Format format, long maxFileBytes) {
        return write(file, format, maxFileBytes);
    }

    /**
     * Writes the rows into Hive-style folders, as {@code folder/COLUMN=value/part.parquet}.
     *
     * @param key a column, which is then left out of the files; or one of dates with {@code :year}, {@code :month} or {@code
     *     :day}, which gives folders such as {@code COLUMN_MONTH=2026-03}
     * @param maxFileBytes as for {@link #export(Path, Format, long)}
     */
    public List<ExportResult> exportPartitioned(Path folder, String key, Format format, long maxFileBytes) {
        String name = LocalDestination.nameOf(folder);
        return write(
                rows(),
                written -> new FolderSink<>(
                        destination, name, FolderKey.parse(key), format.output(), maxFileBytes, written));
    }

    /**
     * Writes the rows to a stream, which is flushed but not closed. The first 8 MB are held back, so a small export
     * that is refused writes nothing. If a larger one is refused, what it wrote must be discarded.
     */
    public ScanResult export(OutputStream out, Format format) {
        if (format.output().companionExtension() != null) {
            throw Refusal.usage("this format has two files, so it cannot be written to a stream");
        }
        StreamSink<?> sink = new StreamSink<>(out, format.output());
        try {
            return ScanResult.of(rowsFor(format).into(sink));
        } catch (Refusal e) {
            throw sink.warn(e);
        }
    }

    /** Refuses now what cannot be planned. A difference is not planned until its format is known, since that reads it. */
    Scan planned() {
        rows();
        return this;
    }

    private synchronized Candidates rows() {
        if (rows == null) {
            rows = planner.apply(Options.NONE);
        }
        return rows;
    }

    private Candidates rowsFor(Format format) {
        // The format decides some types: all that go back into Oracle, and that of a geometry in text.
        return format.output().isForOracle() || (!(format.output() instanceof ParquetFormat) && rows().hasGeometry())
                ? planner.apply(Options.NONE.with(Option.FORMAT, format.output()))
                : rows();
    }

    private List<ExportResult> write(Path file, Format format, @Nullable Long maxFileBytes) {
        String name = LocalDestination.nameOf(file);
        return write(
                rowsFor(format), written -> new FileSink<>(destination, name, format.output(), maxFileBytes, written));
    }

    private List<ExportResult> write(
            Candidates source, Function<Consumer<List<FileSink.WrittenFile>>, TableSink<?>> sink) {
        List<FileSink.WrittenFile> files = new ArrayList<>();
        source.into(sink.apply(files::addAll));
        return files.stream()
                .map(each -> new ExportResult(
                        Path.of(each.name()), each.bytes(), each.columns(), ScanResult.of(each.scan()), lobFolder))
                .toList();
    }
}
