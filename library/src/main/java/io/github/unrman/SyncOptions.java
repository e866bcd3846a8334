package io.github.unrman;

import io.github.unrman.internal.sync.LakeSync;
import io.github.unrman.model.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a sync keeps its tables. */
public final class SyncOptions extends OptionBuilder<SyncOptions> {
    private static final long SMALLEST_RANGE = 32 << 10;

    /** With no place yet. It needs a warehouse, a catalog or both. */
    public SyncOptions() {}

    /** The folder for {@code [PDB/]OWNER/TABLE/}. With a catalog, what that calls its warehouse, if it asks for one. */
    public SyncOptions warehouse(@Nullable String name) {
        return with(LakeSync.WAREHOUSE, name);
    }

    /** The URL of an Iceberg REST catalog, which then chooses the tables' folders; or null for none. */
    public SyncOptions catalog(@Nullable String url) {
        return with(LakeSync.CATALOG, url);
    }

    /** Properties of Iceberg's REST client, such as {@code token}. A value {@code env:NAME} stands for that variable. */
    public SyncOptions catalogProperties(Map<String, String> properties) {
        return with(LakeSync.CATALOG_PROPERTIES, Map.copyOf(properties));
    }

    /** How much of a datafile each data file covers, by default 64 MB. Another size rewrites a table when it next changes. */
    public SyncOptions rangeBytes(long bytes) {
        if (bytes < SMALLEST_RANGE || bytes > 1L << 32) {
            throw Refusal.usage("a range of blocks is from 32 KB to 4 GB");
        }
        return with(LakeSync.RANGE_BYTES, bytes);
    }
}
