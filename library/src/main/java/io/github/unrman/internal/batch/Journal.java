package io.github.unrman.internal.batch;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.FileSink;
import io.github.unrman.internal.output.JsonWriters;
import io.github.unrman.internal.output.Manifest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a batch has finished. The file's first line is the batch's fingerprint, and each other line is the
 * manifest's outputs for one table. So a run can be resumed, and memory holds no table's columns for long.
 */
final class Journal implements AutoCloseable {
    private record Entry(long position, WrittenTable table) {}

    private final Destination destination;
    private final String folder;
    private final String name;
    private final SortedMap<String, Entry> entries = new TreeMap<>();
    private Destination.@Nullable JournalFile file;

    Journal(Destination destination, String folder) {
        this.destination = destination;
        this.folder = folder;
        name = folder + "/.unrman-journal";
    }

    boolean exists() {
        return destination.exists(name);
    }

    /**
     * Opens or makes the journal. When resuming, it takes over the tables whose files are still as they were written.
     *
     * @return the fingerprint of the run that is resumed, or null if the journal starts anew
     */
    @Nullable
    String open(boolean resuming, String fingerprint) {
        file = destination.openJournal(name);
        byte[] first = resuming ? file.lineAt(0) : null;
        if (first == null) {
            file.truncate(0);
            file.append(fingerprint);
            return null;
        }
        long position = first.length + 1L;
        for (byte[] line = file.lineAt(position);
                line != null && recall(position, line);
                line = file.lineAt(position)) {
            position += line.length + 1;
        }
        file.truncate(position);
        return new String(first, StandardCharsets.UTF_8);
    }

    /** Records a table's files. Their names are kept relative to the folder, so that it can be moved. */
    void add(List<FileSink.WrittenFile> files) {
        List<Manifest.Output> outputs = files.stream()
                .map(each -> new Manifest.Output(
                        each.name().substring(folder.length() + 1),
                        each.bytes(),
                        Manifest.hash(destination, each.name()).sha256(),
                        each.columns(),
                        each.scan()))
                .toList();
        String line = JsonWriters.text(JsonWriters.COMPACT, outputs);
        remember(file().append(line), Objects.requireNonNull(parse(line.getBytes(StandardCharsets.UTF_8))));
    }

    /** Records a table's outputs as a manifest gives them, if its files are still as they were. */
    void adopt(List<Object> outputs) {
        if (WrittenTable.isIntact(destination, folder, outputs)) {
            remember(file().append(JsonWriters.text(JsonWriters.COMPACT, outputs)), outputs);
        }
    }

    WrittenTable forget(String table) {
        return Objects.requireNonNull(entries.remove(table)).table();
    }

    /** The tables that are written, in the order of their names. */
    List<WrittenTable> tables() {
        return entries.values().stream().map(Entry::table).toList();
    }

    /** The manifest's outputs, which are read as they are asked for. */
    Iterator<Object> outputs() {
        return entries.values().stream()
                .flatMap(entry ->
                        Objects.requireNonNull(parse(Objects.requireNonNull(file().lineAt(entry.position())))).stream())
                .iterator();
    }

    void delete() {
        file().delete();
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }

    private boolean recall(long position, byte[] line) {
        List<Object> outputs = parse(line);
        if (outputs != null && WrittenTable.isIntact(destination, folder, outputs)) {
            remember(position, outputs);
        }
        return outputs != null;
    }

    private void remember(long position, List<Object> outputs) {
        WrittenTable table = WrittenTable.of(outputs);
        entries.put(table.scan().origin().toString(), new Entry(position, table));
    }

    private Destination.JournalFile file() {
        return Objects.requireNonNull(file);
    }

    /** Null for a line that a power cut has garbled. */
    private static @Nullable List<Object> parse(byte[] line) {
        try {
            return JSON.std.listFrom(line);
        } catch (IOException garbled) {
            return null;
        }
    }
}
