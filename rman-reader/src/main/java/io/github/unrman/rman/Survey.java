package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Head;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.version.Catalog;
import io.github.unrman.rman.version.PieceIndexes;
import io.github.unrman.rman.version.ServedFile;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The user's files, sorted by what their first blocks say. */
final class Survey {
    private static final long NO_DATABASE = -1;

    private final List<StoredFile> files;
    private final PieceIndexes indexes;
    private final SortedMap<Long, List<StoredFile>> databases = new TreeMap<>();
    private final Map<Long, Catalog> catalogs = new HashMap<>();

    Survey(List<StoredFile> files, PieceIndexes indexes) {
        this.files = files;
        this.indexes = indexes;
        for (StoredFile file : files) {
            if (file.head().kind() == Head.Kind.DATAFILE || file.head().kind() == Head.Kind.PIECE) {
                long dbid = file.head().database().dbid();
                databases.putIfAbsent(dbid, new ArrayList<>());
                filesOf(dbid).add(file);
            }
        }
    }

    List<StoredFile> files() {
        return files;
    }

    Set<Long> dbids() {
        return databases.keySet();
    }

    String nameOf(long dbid) {
        return filesOf(dbid).get(0).head().database().databaseName();
    }

    Catalog catalog(long dbid) {
        Catalog catalog = catalogs.get(dbid);
        if (catalog == null) {
            catalog = newCatalog(dbid);
            catalogs.put(dbid, catalog);
        }
        return catalog;
    }

    /** A database's catalog with the files that have blocks but no header, unless they show another database's. */
    Catalog salvageCatalog(long dbid) {
        List<StoredFile> headless = headless();
        for (StoredFile file : ofKind(files, Head.Kind.FOREIGN)) {
            StoredFile searched = file.searchedForBlocks();
            if (searched != null) {
                headless.add(searched);
            }
        }
        if (headless.isEmpty()) {
            return catalog(dbid);
        }
        indexes.build(headless);
        SortedSet<Long> owners = new TreeSet<>();
        headless.forEach(file -> owners.addAll(owners(file)));
        if (dbid == NO_DATABASE && owners.size() > 1) {
            throw Refusal.usage("the sources hold several databases: DBID " + owners + "; choose one with --dbid");
        }
        headless.removeIf(file -> dbid != NO_DATABASE && owners(file).stream().anyMatch(owner -> owner != dbid));
        Catalog catalog = newCatalog(dbid);
        catalog.adopt(headless);
        return catalog;
    }

    private List<Long> owners(StoredFile headless) {
        return indexes.of(headless).index().closings().stream()
                .map(closing -> DatabaseHeader.read(
                                Block.of(closing.header(), headless.format().bigEndian()))
                        .dbid())
                .toList();
    }

    private Catalog newCatalog(long dbid) {
        List<StoredFile> own = databases.getOrDefault(dbid, List.of());
        return new Catalog(ofKind(own, Head.Kind.DATAFILE), ofKind(own, Head.Kind.PIECE), indexes);
    }

    /** The DBID of the one database that fits. If none does, its catalog is empty. */
    long choose(@Nullable Long dbid, @Nullable String tag) {
        if (dbid != null && !databases.containsKey(dbid) && !databases.isEmpty()) {
            throw Refusal.usage("no source belongs to DBID " + dbid + "; they hold " + describe(dbids()));
        }
        List<Long> fitting = new ArrayList<>();
        for (long each : dbids()) {
            if (dbid != null ? dbid == each : databases.size() == 1 || mayFit(each, tag)) {
                fitting.add(each);
            }
        }
        if (fitting.size() > 1) {
            throw Refusal.usage(
                    "the sources hold several databases: " + describe(fitting) + "; choose one with --dbid");
        }
        return fitting.isEmpty() ? Objects.requireNonNullElse(dbid, NO_DATABASE) : fitting.get(0);
    }

    /** The files that have Oracle's blocks but no header, unless a sound copy is at hand. Any may be the newest. */
    List<StoredFile> headless() {
        List<StoredFile> headless = new ArrayList<>();
        for (StoredFile file : ofKind(files, Head.Kind.HEADLESS)) {
            if (files.stream().noneMatch(file::isDamagedCopyOf)) {
                headless.add(file);
            }
        }
        return headless;
    }

    /** Names the files that cannot be read, and that may hold something newer than these datafiles. */
    List<String> unreadable(List<ServedFile> served, @Nullable LocalDateTime until) {
        SortedSet<LocalDateTime> times = new TreeSet<>();
        for (ServedFile file : served) {
            times.add(file.datafile().header().checkpoint().time());
        }
        List<StoredFile> headless = headless();
        List<String> doubts = new ArrayList<>();
        for (StoredFile file : files) {
            boolean foreign = file.head().kind() == Head.Kind.FOREIGN;
            if (!foreign && !headless.contains(file)) {
                continue;
            }
            LocalDateTime begun = times.isEmpty() ? null : file.namedTime(times.last());
            boolean recent = begun != null
                    && !begun.isBefore(foreign ? times.last() : times.first())
                    && (until == null || !begun.isAfter(until));
            if (recent || (begun == null && !foreign)) {
                doubts.add(file.name() + " looks like a backup piece or datafile, but its header is damaged or not yet"
                        + " written (if it is neither, leave it out of the sources)");
            }
        }
        return doubts;
    }

    private boolean mayFit(long dbid, @Nullable String tag) {
        return filesOf(dbid).stream()
                .anyMatch(file -> file.format().size() >= BlockFormat.SMALLEST_IN_DATAFILES
                        && (tag == null
                                || tag.equalsIgnoreCase(file.head().database().tag())));
    }

    private String describe(Collection<Long> dbids) {
        return dbids.stream().map(dbid -> nameOf(dbid) + " (DBID " + dbid + ")").collect(Collectors.joining(", "));
    }

    private List<StoredFile> filesOf(long dbid) {
        return Objects.requireNonNull(databases.get(dbid));
    }

    static List<StoredFile> ofKind(List<StoredFile> files, Head.Kind kind) {
        List<StoredFile> found = new ArrayList<>();
        for (StoredFile file : files) {
            if (file.head().kind() == kind) {
                found.add(file);
            }
        }
        return found;
    }
}
