package io.github.unrman.internal.output;

import io.github.unrman.model.Column;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one table: {@code NAME.ext} if one will hold it, or else {@code NAME.0001.ext} and on. All stay open
 * and nameless until the rows have been shown to be right, since their footers say so.
 */
public final class FileSink<P> extends FormatSink<P> {
    private static final int MAX_FILES = 9999;

    /** Several parts to a file keep it near its limit. */
    public static final int PARTS_PER_FILE = 4;

    /** More than a footer takes for itself, for a column, and for a column's chunk in one part. */
    private static final int FOOTER_BYTES = 2048;

    private static final int FOOTER_BYTES_PER_COLUMN = 96;
    private static final int FOOTER_BYTES_PER_CHUNK = 256;

    /** A file that has its name, with its own count of rows. */
    public record WrittenFile(String name, long bytes, List<Column> columns, ScanOutcome scan) {}

    private static final class OpenFile<P> {
        final Destination.PendingFile file;
        final OutputFormat.Writer<P> writer;
        long rows;
        long bytes;
        int parts;

        OpenFile(Destination.PendingFile file, OutputFormat.Writer<P> writer) {
            this.file = file;
            this.writer = writer;
        }
    }

    private final Destination destination;
    private final String name;
    private final @Nullable Long maxBytes;
    private final Consumer<List<WrittenFile>> written;
    private final List<Destination.PendingFile> pending = new ArrayList<>();
    private final List<OpenFile<P>> files = new ArrayList<>();

    /** {@code maxBytes} is null where there must be just one file. */
    public FileSink(
            Destination destination,
            String name,
            OutputFormat<P> format,
            @Nullable Long maxBytes,
            Consumer<List<WrittenFile>> written) {
        super(format);
        checkSize(maxBytes);
        this.destination = destination;
        // Either name of a pair stands for both.
        this.name = Extensions.of(name).equalsIgnoreCase(format.companionExtension())
                ? Extensions.replace(name, format.extension())
                : name;
        Extensions.requireFit(this.name, format);
        this.maxBytes = maxBytes;
        this.written = written;
    }

    public static void checkSize(@Nullable Long maxBytes) {
        if (maxBytes != null && maxBytes < 1) {
            throw Refusal.usage("the size of a file is limited to " + maxBytes + " bytes; allow more");
        }
    }

    /** The files that stand under this name, or under its numbered names. */
    public static List<String> existing(Destination destination, String name) {
        return Stream.concat(
                        Stream.of(name).filter(destination::exists),
                        IntStream.rangeClosed(1, MAX_FILES)
                                .mapToObj(n -> numbered(name, n))
                                .takeWhile(destination::exists))
                .toList();
    }

    @Override
    public boolean canStartOver() {
        return true;
    }

    @Override
    public void begin(TableHeading heading) {
        super.begin(heading);
        earlierFiles().forEach(destination::check);
        destination.check(name);
        companionOf(name).ifPresent(destination::check);
    }

    @Override
    public void expect(long parts) {
        if (maxBytes == null) {
            super.expect(parts);
        }
    }

    @Override
    public long partBytes() {
        return maxBytes == null ? Long.MAX_VALUE : Math.max(1, maxBytes / PARTS_PER_FILE);
    }

    @Override
    public void append(P part, long rows) {
        try {
            long bytes = format.size(part) + footerBytes(FOOTER_BYTES_PER_CHUNK, 1);
            OpenFile<P> last = files.isEmpty() ? open() : files.get(files.size() - 1);
            if (maxBytes != null
                    && last.parts > 0
                    && (bytes > maxBytes - last.bytes || last.parts == format.maxParts(heading()))) {
                last = open();
            }
            last.writer.append(part);
            last.rows += rows;
            last.bytes += bytes;
            last.parts++;
        } catch (IOException e) {
            throw cannotWrite(name, e);
        }
    }

    /** Gives the files their names. Those of an earlier export go, or their rows would be read with these. */
    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        ScanOutcome noted = finish(outcome);
        List<String> names = files.size() == 1
                ? List.of(name)
                : IntStream.rangeClosed(1, files.size())
                        .mapToObj(n -> numbered(name, n))
                        .toList();
        names.forEach(destination::check);
        names.forEach(each -> companionOf(each).ifPresent(destination::check));
        List<String> stale = new ArrayList<>(earlierFiles());
        stale.removeAll(new HashSet<>(names));
        Collections.reverse(stale);
        stale.forEach(destination::delete);
        stale.forEach(each -> companionOf(each).ifPresent(destination::delete));
        List<WrittenFile> named = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            OpenFile<P> each = files.get(i);
            long bytes = each.file.commit(names.get(i));
            writeCompanion(names.get(i), each.writer);
            named.add(new WrittenFile(names.get(i), bytes, heading().columns(), noted.with(each.rows, List.of())));
        }
        written.accept(named);
        return noted;
    }

    @Override
    public void abort() {
        pending.forEach(Destination.PendingFile::close);
        pending.clear();
        files.clear();
    }

    private ScanOutcome finish(ScanOutcome outcome) {
        try {
            List<String> notes = new ArrayList<>();
            for (OpenFile<P> each : files.isEmpty() ? List.of(open()) : files) {
                each.writer.finish(outcome.with(each.rows, List.of()));
                notes.addAll(each.writer.notes());
            }
            return outcome.with(outcome.rows(), notes);
        } catch (IOException e) {
            throw cannotWrite(name, e);
        }
    }

    private Optional<String> companionOf(String file) {
        return Optional.ofNullable(format.companionExtension()).map(extension -> Extensions.replace(file, extension));
    }

    private void writeCompanion(String file, OutputFormat.Writer<P> writer) {
        companionOf(file)
                .ifPresent(companion -> Manifest.writeText(
                        destination, companion, writer.companion(file.replaceFirst(".*[/\\\\]", ""))));
    }

    private List<String> earlierFiles() {
        return maxBytes == null ? List.of() : existing(destination, name);
    }

    private OpenFile<P> open() throws IOException {
        if (files.size() == MAX_FILES) {
            throw Refusal.usage(
                    name + " would be split into more than " + MAX_FILES + " files",
                    Remedy.use(Setting.MAX_FILE_SIZE, "for larger ones"));
        }
        if (files.size() == 1 && !files.get(0).file.isRenamable()) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    name + " has too many row groups for one file",
                    Remedy.use(Setting.MAX_FILE_SIZE, "to split it"));
        }
        // The first file is numbered only if a second follows.
        Destination.PendingFile file = !files.isEmpty()
                ? destination.create(numbered(name, files.size() + 1))
                : maxBytes == null || maxBytes == Long.MAX_VALUE
                        ? destination.create(name)
                        : destination.createRenamable(name);
        pending.add(file);
        OpenFile<P> opened = new OpenFile<>(file, format.newWriter(file.stream(), heading()));
        opened.bytes = FOOTER_BYTES + footerBytes(FOOTER_BYTES_PER_COLUMN, 2);
        files.add(opened);
        return opened;
    }

    private long footerBytes(int perColumn, int timesNamed) {
        return heading().columns().stream()
                .mapToLong(
                        column -> perColumn + (long) timesNamed * column.name().getBytes(StandardCharsets.UTF_8).length)
                .sum();
    }

    private static String numbered(String name, int number) {
        String extension = Extensions.of(name);
        int dot = extension.isEmpty() ? name.length() : name.length() - extension.length() - 1;
        return name.substring(0, dot) + "."
                + Integer.toString(MAX_FILES + 1 + number).substring(1) + name.substring(dot);
    }
}
