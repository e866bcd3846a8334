package io.github.unrman.internal.output;

import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.Source;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A place for files that appear whole or not at all, and never replace a source. A name is the whole of what the user
 * would type, and {@code folder + "/" + name} lies in that folder. Failures are {@link Refusal}s.
 */
public interface Destination {
    /** A file that has no name yet. Closing it discards it, unless it was committed. */
    interface PendingFile extends AutoCloseable {
        /** The file's stream, which is not buffered. */
        OutputStream stream();

        /** Gives it the name that it was created for, or if it is renamable another in the same folder, and tells its size. */
        long commit(String name);

        /** Writes each byte once, by position and from any thread, in place of the stream. */
        void write(long position, ByteBuffer bytes);

        /** Such writes must fill each window of this power of two before they go on to the next. */
        default long windowBytes() {
            return 1L << 62;
        }

        /** Whether it can still get another name than it was created for. */
        default boolean isRenamable() {
            return true;
        }

        @Override
        void close();
    }

    /** A folder for one table's LOBs, which appear there together. */
    interface LobFiles extends LobSink {
        void begin();

        void commit();

        /** Removes what was not committed. No worker may be writing. */
        void abort();
    }

    /** Lines that outlast a kill, and that one process at a time can have open. */
    interface JournalFile extends AutoCloseable {
        /** Tells where the line starts. */
        long append(String line);

        /** Null for a line that has no end, as after a kill. */
        byte @Nullable [] lineAt(long position);

        void truncate(long length);

        void delete();

        @Override
        void close();
    }

    /** Refuses, before any long work, a name that could not be written at the end of it. */
    void check(String name);

    PendingFile create(String name);

    /** A file that stays renamable, which in an object store costs a copy. */
    default PendingFile createRenamable(String name) {
        return create(name);
    }

    /** Runs a job that alone writes below a folder, so that what is there may be remembered. */
    default <R> R asOnlyWriter(String folder, Supplier<R> job) {
        return job.get();
    }

    /** Removes an earlier output, if it may be replaced. */
    void delete(String name);

    boolean exists(String name);

    /** Does something with a file's content. */
    <R> R read(String name, Function<Source, R> job);

    /** Gives the files in and below a folder, in a repeatable order, without those that are pending. */
    void list(String folder, Consumer<String> files);

    /** The last parts of the names of the folders right in a folder, in order. */
    List<String> folders(String folder);

    /** Makes a folder ready for files, and removes what a killed run left in it. */
    void prepare(String folder);

    LobFiles lobFiles(String folder);

    /** Refuses a folder for LOBs whose files may not be replaced. */
    void checkLobFolder(String folder);

    JournalFile openJournal(String name);

    /** One spelling of a name, whatever the working folder is. */
    String absolute(String name);

    /** The same place, in which earlier outputs may be replaced. */
    Destination overwriting();

    /** The sources without these outputs, which are among them if they were written below a source. */
    List<Source> without(List<Source> sources, Collection<String> files, Collection<String> folders);

    /** Refuses a name that a source has, unless that is an earlier output in a folder that was searched. */
    static void refuseSource(String name, @Nullable Source source) {
        if (source == null) {
            return;
        }
        // Block 0 of every file of Oracle's starts with a zero byte; a wrapped piece starts with no text either.
        byte[] start = new byte[(int) Math.min(4, source.size())];
        source.read(0, start, 0, start.length);
        if (!source.name().matches("(?is).*\\.(parquet|[ct]sv|jsonl?|ndjson|sql|ctl|dat|text)")
                || !new String(start, StandardCharsets.ISO_8859_1).matches("[\\p{Print}\\s]*")) {
            throw Refusal.usage(name + " is one of the sources, which are only read; choose another name");
        }
    }

    static Refusal taken(String name) {
        return Refusal.of(
                Reason.OUTPUT_EXISTS,
                name + " exists",
                Remedy.other("Choose another name"),
                Remedy.use(Setting.OVERWRITE, "to replace it"));
    }

    static Refusal lobFolderTaken(String folder) {
        return Refusal.of(
                Reason.OUTPUT_EXISTS,
                folder + " is not an empty folder",
                Remedy.other("Choose another for the LOBs"),
                Remedy.use(Setting.OVERWRITE, "to write among its files"));
    }
}
