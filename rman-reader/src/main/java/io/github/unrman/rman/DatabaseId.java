package io.github.unrman.rman;

import io.github.unrman.block.DatabaseHeader;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What tells databases apart. A clone that was restored from a backup keeps the DBID, and often gets another name. */
final class DatabaseId implements Comparable<DatabaseId> {
    final long dbid;
    final String name;

    DatabaseId(DatabaseHeader header) {
        dbid = header.dbid();
        name = header.databaseName().toUpperCase(Locale.ROOT);
    }

    boolean fits(@Nullable Long wantedDbid, @Nullable String wantedName) {
        return (wantedDbid == null || wantedDbid == dbid) && (wantedName == null || wantedName.equalsIgnoreCase(name));
    }

    @Override
    public int compareTo(DatabaseId other) {
        return dbid != other.dbid ? Long.compare(dbid, other.dbid) : name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return name + " (DBID " + dbid + ")";
    }
}
