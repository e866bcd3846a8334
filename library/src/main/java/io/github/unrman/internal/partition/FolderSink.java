package io.github.unrman.internal.partition;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.FileSink;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of one table, as {@code FOLDER/KEY=value/part.ext}. None has its name until all rows are right. */
public final class FolderSink<P> implements TableSink<List<FolderEncoder.Share<P>>> {
    /** Each has a file open until the end. It is enough for ten years by day. */
    private static final int MAX_FOLDERS = 4000;
    /** The metadata of each column chunk stays in memory until its file is finished. */
    private static final int MAX_COLUMN_CHUNKS = 1_000_000;

    private static final Remedy COARSER = Remedy.use(Setting.PARTITION_BY, "with a coarser key");

    private final Destination destination;
    private final String folder;
    private final FolderKey key;
    private final OutputFormat<P> format;
    private final long maxBytes;
    private final Consumer<List<FileSink.WrittenFile>> written;
    private final Map<String, FileSink<P>> sinks = new TreeMap<>();
    private final List<FileSink.WrittenFile> files = new ArrayList<>();
    private List<Column> columns = List.of();
    private @Nullable TableHeading ofFiles;
    private long chunks;

    public FolderSink(
            Destination destination,
            String folder,
            FolderKey key,
            OutputFormat<P> format,
            long maxBytes,
            Consumer<List<FileSink.WrittenFile>> written) {
        FileSink.checkSize(maxBytes);
        if (format.isForOracle()) {
            throw Refusal.usage("Oracle's tools do not read Hive-style folders", Remedy.omit(Setting.PARTITION_BY));
        }
        this.destination = destination;
        this.folder = folder;
        this.key = key;
        this.format = format;
        this.maxBytes = maxBytes;
        this.written = written;
    }

    /** The files that such a sink has written into a folder, by whichever key. */
    public static List<String> existing(Destination destination, String folder, OutputFormat<?> format) {
        Pattern ours =
                Pattern.compile("(?s).*[/\\\\][\\w%.-]+=[\\w%.-]+[/\\\\]part(\\.\\d{4})?\\." + format.extension());
        List<String> found = new ArrayList<>();
        if (destination.exists(folder)) {
            int depth = depth(destination.absolute(folder)) + 2;
            destination.list(folder, file -> {
                if (ours.matcher(file).matches() && depth(destination.absolute(file)) == depth) {
                    found.add(file);
                }
            });
        }
        return found;
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    @Override
    public void begin(TableHeading heading) {
        columns = heading.columns();
        int place = key.placeIn(columns);
        if (place < 0) {
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "there is no column " + Identifiers.quote(key.column()) + " among those that are exported",
                    Remedy.see(Setting.LIST_COLUMNS, "lists the columns"));
        }
        List<Column> kept = new ArrayList<>(columns);
        if (key.replacesColumn()) {
            kept.remove(place);
        }
        ofFiles = new TableHeading(heading.origin(), kept, heading.definition());
        destination.prepare(folder);
        existing(destination, folder, format).forEach(destination::check);
        chunks = 0;
    }

    @Override
    public OutputFormat.Encoder<List<FolderEncoder.Share<P>>> newEncoder() {
        return new FolderEncoder<>(
                format.newEncoder(ofFiles()), key, columns, ofFiles().columns());
    }

    @Override
    public long partBytes() {
        return Math.max(1, maxBytes / FileSink.PARTS_PER_FILE);
    }

    @Override
    public long size(List<FolderEncoder.Share<P>> shares) {
        return shares.stream().mapToLong(share -> format.size(share.part())).sum();
    }

    @Override
    public void append(List<FolderEncoder.Share<P>> shares, long rows) {
        chunks += format.maxParts(ofFiles()) == Integer.MAX_VALUE ? 0 : (long) shares.size() * columns.size();
        if (chunks > MAX_COLUMN_CHUNKS) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    "the rows of each folder are so scattered that the files would pass " + MAX_COLUMN_CHUNKS
                            + " column chunks",
                    COARSER);
        }
        shares.forEach(share -> sinkOf(share.folder()).append(share.part(), share.rows()));
    }

    /** The files of an earlier export go first, or their rows would be read with these. */
    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        if (sinks.isEmpty()) {
            sinkOf(key.folderOfNulls());
        }
        existing(destination, folder, format).forEach(destination::delete);
        Set<String> notes = new LinkedHashSet<>();
        sinks.forEach((name, sink) -> {
            if (!FileSink.existing(destination, file(name)).isEmpty()) {
                files.forEach(file -> destination.overwriting().delete(file.name()));
                throw Refusal.of(
                        Reason.BAD_VALUE,
                        "this file system does not tell " + name + " from another value in other letter case");
            }
            notes.addAll(sink.commit(outcome).notes());
        });
        written.accept(List.copyOf(files));
        return outcome.with(outcome.rows(), List.copyOf(notes));
    }

    @Override
    public void abort() {
        sinks.values().forEach(FileSink::abort);
        sinks.clear();
        files.clear();
    }

    private FileSink<P> sinkOf(String name) {
        FileSink<P> sink = sinks.get(name);
        if (sink == null) {
            if (sinks.size() == MAX_FOLDERS) {
                throw Refusal.of(
                        Reason.LIMIT_EXCEEDED, "the rows would need more than " + MAX_FOLDERS + " folders", COARSER);
            }
            destination.prepare(folder + "/" + name);
            sink = new FileSink<>(destination, file(name), format, maxBytes, files::addAll);
            sinks.put(name, sink);
            sink.begin(ofFiles());
        }
        return sink;
    }

    private String file(String name) {
        return folder + "/" + name + "/part." + format.extension();
    }

    private TableHeading ofFiles() {
        return Objects.requireNonNull(ofFiles);
    }

    private static int depth(String path) {
        return path.split("[/\\\\]", 0).length;
    }
}
