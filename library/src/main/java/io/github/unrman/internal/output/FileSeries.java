package io.github.unrman.internal.output;

import io.github.unrman.ExportResult;
import io.github.unrman.Progress;
import io.github.unrman.ScanResult;
import io.github.unrman.internal.files.AtomicFile;
import io.github.unrman.internal.files.IoFailure;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one table: {@code NAME.ext} if one will hold it, or else {@code NAME.0001.ext} and on. All stay open
 * and nameless until the rows have been shown to be right, since their footers say so.
 */
public final class FileSeries<P> implements AutoCloseable {
    private static final int MAX_FILES = 9999;

    /** Several parts to a file keep it near its limit. */
    private static final int PARTS_PER_FILE = 4;

    /** More than a footer takes for itself, for a column, and for a column's chunk in one part. */
    private static final int FOOTER_BYTES = 2048;

    private static final int FOOTER_BYTES_PER_COLUMN = 96;
    private static final int FOOTER_BYTES_PER_CHUNK = 256;

    /** An encoded part and its size. */
    public record Part<P>(P content, long rows, long bytes) {}

    private static final class Member<P> {
        final AtomicFile file;
        final OutputFormat.Writer<P> writer;
        long rows;
        long bytes;

        Member(AtomicFile file, OutputFormat.Writer<P> writer) {
            this.file = file;
            this.writer = writer;
        }
    }

    private final Path name;
    private final OutputFormat<P> format;
    private final List<Column> columns;
    private final long maxBytes;
    private final Outputs outputs;
    private final List<AtomicFile> opened = new ArrayList<>();
    private final List<Member<P>> members = new ArrayList<>();
    private @Nullable ScanResult result;

    public FileSeries(Path name, OutputFormat<P> format, List<Column> columns, long maxBytes, Outputs outputs) {
        checkSize(maxBytes);
        this.name = name;
        this.format = format;
        this.columns = columns;
        this.maxBytes = maxBytes;
        this.outputs = outputs;
    }

    public static void checkSize(long maxBytes) {
        if (maxBytes < 1) {
            throw Refusal.usage("the size of a file is limited to " + maxBytes + " bytes; allow more");
        }
    }

    /** The files that stand under this name, or under its numbered names. */
    public static List<Path> existing(Path name) {
        return Stream.concat(
                        Stream.of(name).filter(Files::exists),
                        IntStream.rangeClosed(1, MAX_FILES)
                                .mapToObj(n -> numbered(name, n))
                                .takeWhile(Files::exists))
                .toList();
    }

    /** Writes all the rows. What is left to do is {@link #commit}. */
    public ScanResult write(RowSource<?> rows, int threads, Progress progress) {
        existing(name).forEach(outputs::check);
        outputs.check(name);
        return new Export<>(rows, new AsFormat(), progress)
                .writeTo(OutputStream.nullOutputStream(), name.toString(), threads);
    }

    /** For any thread. */
    public PartCutter<Part<P>> newCutter(Consumer<Part<P>> parts) {
        return new PartCutter<>(new AsFormat().newEncoder(columns), parts);
    }

    public void append(Part<P> part) {
        try {
            long bytes = part.bytes() + footerBytes(FOOTER_BYTES_PER_CHUNK, 1);
            if (members.isEmpty() || bytes > maxBytes - members.get(members.size() - 1).bytes) {
                open();
            }
            Member<P> last = members.get(members.size() - 1);
            last.writer.append(part.content());
            last.rows += part.rows();
            last.bytes += bytes;
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    /** Writes the ends of the files. */
    public void finish(ScanResult all) {
        try {
            if (members.isEmpty()) {
                open();
            }
            for (Member<P> member : members) {
                member.writer.finish(share(all, member));
            }
            result = all.noting(members.stream()
                    .flatMap(member -> member.writer.notes().stream())
                    .distinct()
                    .toList());
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    /** Gives the files their names. Those of an earlier export go, or their rows would be read with these. */
    public List<ExportResult> commit() {
        List<Path> names = members.size() == 1
                ? List.of(name)
                : IntStream.rangeClosed(1, members.size())
                        .mapToObj(n -> numbered(name, n))
                        .toList();
        names.forEach(outputs::check);
        List<Path> stale = new ArrayList<>(existing(name));
        stale.removeAll(new HashSet<>(names));
        Collections.reverse(stale);
        stale.forEach(outputs::delete);
        List<ExportResult> files = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Member<P> member = members.get(i);
            long bytes = member.file.commitAs(names.get(i));
            files.add(new ExportResult(names.get(i), bytes, columns, share(Objects.requireNonNull(result), member)));
        }
        close();
        return files;
    }

    /** Removes what has no name yet. The series can then start again. */
    @Override
    public void close() {
        opened.forEach(AtomicFile::close);
        opened.clear();
        members.clear();
    }

    private void open() throws IOException {
        if (members.size() == MAX_FILES) {
            throw Refusal.usage(name + " would be split into more than " + MAX_FILES + " files; raise --max-file-size");
        }
        AtomicFile file = outputs.create(name);
        opened.add(file);
        Member<P> member = new Member<>(file, format.newWriter(file.stream(), columns));
        member.bytes = FOOTER_BYTES + footerBytes(FOOTER_BYTES_PER_COLUMN, 2);
        members.add(member);
    }

    private long footerBytes(int perColumn, int timesNamed) {
        return columns.stream()
                .mapToLong(
                        column -> perColumn + (long) timesNamed * column.name().getBytes(StandardCharsets.UTF_8).length)
                .sum();
    }

    /** A file's own count of rows, with all else that is known of the table. */
    private static ScanResult share(ScanResult all, Member<?> member) {
        return new ScanResult(
                all.origin(),
                member.rows,
                all.scn(),
                all.time(),
                all.state(),
                all.rowsInDoubt(),
                all.losses(),
                all.badValues(),
                all.notes());
    }

    private static Path numbered(Path name, int number) {
        String text = String.valueOf(name.getFileName());
        int dot = text.lastIndexOf('.') > 0 ? text.lastIndexOf('.') : text.length();
        String digits = Integer.toString(MAX_FILES + 1 + number).substring(1);
        return name.resolveSibling(text.substring(0, dot) + "." + digits + text.substring(dot));
    }

    /** The series as one output, which has no use for the stream that it is given. */
    private final class AsFormat implements OutputFormat<Part<P>>, OutputFormat.Writer<Part<P>> {
        @Override
        public Encoder<Part<P>> newEncoder(List<Column> same) {
            return new Counter<>(format, format.newEncoder(columns), maxBytes / PARTS_PER_FILE);
        }

        @Override
        public Writer<Part<P>> newWriter(OutputStream unused, List<Column> same) {
            return this;
        }

        @Override
        public long size(Part<P> part) {
            return part.bytes();
        }

        @Override
        public void append(Part<P> part) {
            FileSeries.this.append(part);
        }

        @Override
        public void finish(ScanResult all) {
            FileSeries.this.finish(all);
        }
    }
}
