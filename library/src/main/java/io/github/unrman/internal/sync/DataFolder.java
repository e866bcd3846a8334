package io.github.unrman.internal.sync;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The data files of one commit. No other run writes here, and no reader looks here before that commit. */
final class DataFolder {
    private final Destination files;
    private final LakeTable table;
    private final Stamp stamp;
    private final List<LakeTable.DataFile> written = Collections.synchronizedList(new ArrayList<>());
    private @Nullable String folder;

    DataFolder(Destination files, LakeTable table, Stamp stamp) {
        this.files = files;
        this.table = table;
        this.stamp = stamp;
    }

    Destination.PendingFile create(List<LakeTable.Field> fields) {
        return files.createRenamable(prepared(fields) + "/" + UUID.randomUUID() + ".parquet");
    }

    void commit(Destination.PendingFile file, String name, long rows) {
        String location = this + "/" + name;
        written.add(new LakeTable.DataFile(location, rows, file.commit(location)));
    }

    List<LakeTable.DataFile> written() {
        return written.stream()
                .sorted(Comparator.comparing(LakeTable.DataFile::location))
                .toList();
    }

    /** Does the work that fills it. A place that has failed would fail the removal too. */
    <R> R discardedIfRefused(Supplier<R> work) {
        try {
            return work.get();
        } catch (Refusal e) {
            if (e.reason() != Reason.IO_FAILED) {
                discard();
            }
            throw e;
        }
    }

    /** Only for files that no snapshot can have. */
    void discard() {
        written.forEach(file -> files.overwriting().delete(file.location()));
        written.clear();
    }

    @Override
    public synchronized String toString() {
        return folder == null ? "the files of " + stamp.origin() : folder;
    }

    private synchronized String prepared(List<LakeTable.Field> fields) {
        if (folder == null) {
            folder = table.location(fields) + "/data/" + stamp.scn() + "-" + stamp.commit();
            files.prepare(folder);
        }
        return folder;
    }
}
