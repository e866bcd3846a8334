package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.PieceIndexes;
import io.github.unrman.rman.version.RestoreCriteria;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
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
final class SourceFiles {

    private final List<StoredFile> files;
    private final PieceIndexes indexes;
    private final SortedMap<DatabaseId, List<StoredFile>> databases = new TreeMap<>();
    private final Map<DatabaseId, DatabaseBackups> byDatabase = new TreeMap<>();

    SourceFiles(List<StoredFile> files, PieceIndexes indexes) {
        this.files = files;
        this.indexes = indexes;
        List<StoredFile> loose = new ArrayList<>();
        for (StoredFile file : files) {
            FileStart head = file.head();
            if (head.kind() == FileStart.Kind.DATAFILE
                    && FileHeader.read(head.block()).rootRdba() == 0) {
                loose.add(file);
            } else if (head.kind() == FileStart.Kind.DATAFILE || head.kind() == FileStart.Kind.PIECE) {
                add(new DatabaseId(head.database()), file);
            }
        }
        List<DatabaseId> named = List.copyOf(databases.keySet());
        for (StoredFile file : loose) {
            // A read-only file keeps its old name when its database gets a new one.
            DatabaseId own = new DatabaseId(file.head().database());
            List<DatabaseId> homes = new ArrayList<>();
            for (DatabaseId each : named) {
                if (each.dbid == own.dbid
                        && (each.name.equals(own.name)
                                || FileHeader.read(file.head().block()).isClosed())) {
                    homes.add(each);
                }
            }
            boolean atHome = homes.isEmpty() || Collections.binarySearch(homes, own) >= 0;
            for (DatabaseId home : atHome ? List.of(own) : homes) {
                add(home, file);
            }
        }
    }

    private void add(DatabaseId database, StoredFile file) {
        databases.putIfAbsent(database, new ArrayList<>());
        filesOf(database).add(file);
    }

    List<StoredFile> files() {
        return files;
    }

    Set<DatabaseId> databases() {
        return databases.keySet();
    }

    /** Of no database, it is empty. */
    DatabaseBackups repository(@Nullable DatabaseId database) {
        if (database == null) {
            return newBackups(null);
        }
        DatabaseBackups repository = byDatabase.get(database);
        if (repository == null) {
            repository = newBackups(database);
            byDatabase.put(database, repository);
        }
        return repository;
    }

    /** A database's backups with the files that have blocks but no header, unless they show another database's. */
    DatabaseBackups forSalvage(@Nullable DatabaseId database, Selection selection) {
        List<StoredFile> headless = headless();
        for (StoredFile file : ofKind(files, FileStart.Kind.FOREIGN)) {
            StoredFile searched = file.searchedForBlocks();
            if (searched != null) {
                headless.add(searched);
            }
        }
        if (headless.isEmpty()) {
            return repository(database);
        }
        indexes.build(headless);
        SortedSet<DatabaseId> fitting = new TreeSet<>();
        headless.forEach(file -> fitting.addAll(owners(file)));
        fitting.removeIf(owner -> !owner.fits(selection.dbid(), selection.databaseName())
                || (database != null && owner.compareTo(database) != 0));
        requireOne(fitting);
        headless.removeIf(file -> !fitting.containsAll(owners(file)));
        DatabaseBackups repository = newBackups(database);
        repository.adopt(headless);
        return repository;
    }

    private List<DatabaseId> owners(StoredFile headless) {
        return indexes.of(headless).index().fileHeaders().stream()
                .map(fileHeader -> new DatabaseId(DatabaseHeader.read(
                        Block.of(fileHeader.header(), headless.format().bigEndian()))))
                .toList();
    }

    private DatabaseBackups newBackups(@Nullable DatabaseId database) {
        List<StoredFile> own = database == null ? List.of() : filesOf(database);
        return new DatabaseBackups(ofKind(own, FileStart.Kind.DATAFILE), ofKind(own, FileStart.Kind.PIECE), indexes);
    }

    /** The one database that fits, or null if none has a piece or datafile with a sound header. */
    @Nullable
    DatabaseId choose(Selection selection, RestoreCriteria criteria) {
        List<DatabaseId> fitting = new ArrayList<>();
        for (DatabaseId each : databases()) {
            if (each.fits(selection.dbid(), selection.databaseName())) {
                fitting.add(each);
            }
        }
        if (fitting.isEmpty() && !databases.isEmpty()) {
            String wanted = Objects.requireNonNullElse(selection.databaseName(), "")
                    + (selection.dbid() == null ? "" : " DBID " + selection.dbid());
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "no source belongs to " + wanted.strip() + "; they hold " + describe(databases()));
        }
        if (fitting.size() > 1) {
            fitting.removeIf(each -> !mayFit(each, criteria));
        }
        requireOne(fitting);
        return fitting.isEmpty() ? null : fitting.get(0);
    }

    private static void requireOne(Collection<DatabaseId> fitting) {
        if (fitting.size() > 1) {
            boolean clones = fitting.stream().map(each -> each.dbid).distinct().count() < fitting.size();
            throw Refusal.of(
                    Reason.AMBIGUOUS,
                    "the sources hold several databases: " + describe(fitting),
                    Remedy.use(clones ? Setting.DATABASE : Setting.DBID, "to choose one"));
        }
    }

    /** The files that have Oracle's blocks but no header, unless a sound copy is at hand. Any may be the newest. */
    List<StoredFile> headless() {
        List<StoredFile> headless = new ArrayList<>();
        for (StoredFile file : ofKind(files, FileStart.Kind.HEADLESS)) {
            if (files.stream().noneMatch(file::isDamagedCopyOf)) {
                headless.add(file);
            }
        }
        return headless;
    }

    private boolean mayFit(DatabaseId database, RestoreCriteria criteria) {
        return filesOf(database).stream()
                .anyMatch(file -> file.format().size() >= BlockFormat.SMALLEST_IN_DATAFILES
                        && criteria.allowsTag(file.head().database().tag()));
    }

    private static String describe(Collection<DatabaseId> databases) {
        return databases.stream().map(DatabaseId::toString).collect(Collectors.joining(", "));
    }

    private List<StoredFile> filesOf(DatabaseId database) {
        return Objects.requireNonNull(databases.get(database));
    }

    static List<StoredFile> ofKind(List<StoredFile> files, FileStart.Kind kind) {
        List<StoredFile> found = new ArrayList<>();
        for (StoredFile file : files) {
            if (file.head().kind() == kind) {
                found.add(file);
            }
        }
        return found;
    }
}
