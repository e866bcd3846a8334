package io.github.unrman.internal.batch;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.BatchResult;
import io.github.unrman.ExportResult;
import io.github.unrman.Json;
import io.github.unrman.internal.files.IoFailure;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.model.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.CharConversionException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a batch has finished. The file's first line is the batch's fingerprint, and each other line is the
 * manifest's outputs for one table. So a run can be resumed, and memory holds no table's columns for long.
 */
public final class Journal implements AutoCloseable {
    public static final String NAME = ".unrman-journal";

    private record Entry(long position, BatchResult.Exported table) {}

    private final Path folder;
    private final Path path;
    private final RandomAccessFile file;
    private final SortedMap<String, Entry> entries = new TreeMap<>();

    /** Opens or makes the folder's journal, which one run at a time can have. */
    public Journal(Path folder) {
        this.folder = folder;
        path = folder.resolve(NAME);
        try {
            file = new RandomAccessFile(path.toFile(), "rw");
            if (!lock()) {
                file.close();
                throw Refusal.usage(
                        "another batch is writing to " + folder + "; wait for it, or choose another folder");
            }
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    /** Forgets any earlier run. */
    public void start(String fingerprint) {
        try {
            file.setLength(0);
            write(fingerprint);
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    /**
     * Takes over the tables of an earlier run whose files are still as it wrote them.
     *
     * @return that run's fingerprint, or null if it wrote none
     */
    public @Nullable String load() {
        try {
            String fingerprint = null;
            long position = 0;
            for (byte[] line = lineAt(0); line != null; line = lineAt(position)) {
                if (position == 0) {
                    fingerprint = new String(line, StandardCharsets.UTF_8);
                } else if (!recall(position, line)) {
                    break;
                }
                position += line.length + 1;
            }
            file.setLength(position);
            return fingerprint;
        } catch (IOException e) {
            throw IoFailure.reading(path, e);
        }
    }

    /** Records a table's files. Their names are kept relative to the folder, so that it can be moved. */
    public void add(List<ExportResult> files) {
        List<Manifest.Output> outputs = new ArrayList<>();
        for (ExportResult export : files) {
            String name = folder.relativize(export.file()).toString().replace(File.separatorChar, '/');
            outputs.add(new Manifest.Output(
                    name, export.bytes(), Manifest.sha256(export.file()), export.columns(), export.scan()));
        }
        try {
            List<Object> plain = JSON.std.listFrom(Json.of(outputs));
            remember(write(JSON.std.asString(plain)), plain);
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    /** Records a table's outputs as a manifest gives them, if its files are still as they were. */
    void adopt(List<Object> outputs) throws IOException {
        if (WrittenTable.isIntact(folder, outputs)) {
            remember(write(JSON.std.asString(outputs)), outputs);
        }
    }

    public BatchResult.@Nullable Exported find(String table) {
        Entry entry = entries.get(table);
        return entry == null ? null : entry.table();
    }

    public void forget(String table) {
        entries.remove(table);
    }

    /** In the order of their names. */
    public List<BatchResult.Exported> tables() {
        return entries.values().stream().map(Entry::table).toList();
    }

    public List<BatchResult.Exported> tables(String container) {
        return tables().stream()
                .filter(table -> table.origin().container().equals(container))
                .toList();
    }

    void writeOutputs(JsonGenerator out) throws IOException {
        for (Entry entry : entries.values()) {
            for (Object output : JSON.std.listFrom(Objects.requireNonNull(lineAt(entry.position())))) {
                BatchManifest.WRITER.write(output, out);
            }
        }
    }

    /** Removes the journal of a batch that has its manifest. */
    public void delete() {
        try {
            file.close();
            Files.delete(path);
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    private boolean lock() throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException inThisProcess) {
            return false;
        }
    }

    /** False for a line that a power cut has garbled. */
    private boolean recall(long position, byte[] line) throws IOException {
        try {
            List<Object> outputs = JSON.std.listFrom(line);
            if (WrittenTable.isIntact(folder, outputs)) {
                remember(position, outputs);
            }
            return true;
        } catch (JacksonException | CharConversionException garbled) {
            return false;
        }
    }

    private void remember(long position, List<Object> outputs) {
        BatchResult.Exported table = WrittenTable.summary(folder, outputs);
        entries.put(table.origin().toString(), new Entry(position, table));
    }

    private long write(String line) throws IOException {
        long position = file.length();
        file.seek(position);
        file.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        return position;
    }

    /** Null for a line that has no end, as after a kill. */
    private byte @Nullable [] lineAt(long position) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        file.seek(position);
        for (int count = file.read(buffer); count > 0; count = file.read(buffer)) {
            for (int i = 0; i < count; i++) {
                if (buffer[i] == '\n') {
                    line.write(buffer, 0, i);
                    return line.toByteArray();
                }
            }
            line.write(buffer, 0, count);
        }
        return null;
    }
}
