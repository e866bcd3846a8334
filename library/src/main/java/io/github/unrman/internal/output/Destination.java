package io.github.unrman.internal.output;

import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A place for files that appear whole or not at all, and never replace a source. A name is the whole of what the user
 * would type, and {@code folder + "/" + name} lies in that folder. Failures are {@link Refusal}s.
 */
public interface Destination {
    /** A file that has no name yet. Closing it discards it, unless it was committed. */
    interface PendingFile extends AutoCloseable {
        /** It has no buffer. */
        OutputStream stream();

        /** Gives it the name that it was created for, or another in the same folder, and tells its size. */
        long commit(String name);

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

    /** Removes an earlier output, if it may be replaced. */
    void delete(String name);

    boolean exists(String name);

    /** Does something with a file's content. */
    <R> R read(String name, Function<Source, R> job);

    /** Gives the files in and below a folder, in a repeatable order, without those that are pending. */
    void list(String folder, Consumer<String> files);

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
}
