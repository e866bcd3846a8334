package io.github.unrman;

import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.names.Catalog;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.redo.Logs;
import io.github.unrman.internal.redo.Recovered;
import io.github.unrman.internal.scan.MeteredBlocks;
import io.github.unrman.internal.work.Threads;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.redo.Recovery;
import io.github.unrman.rman.Backups;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.FolderIndexStore;
import io.github.unrman.rman.IndexStore;
import io.github.unrman.rman.Selection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The layers under an {@link OracleBackup}, each opened when it is first needed. */
final class Session {
    final List<Source> sources;
    final List<Source> dictionarySources;
    final Outputs outputs;
    final int threads;
    final Progress progress;
    final ReadOptions readOptions;
    final Backups backups;
    final Logs logs;
    private final @Nullable PointInTime asOf;
    private final IndexStore cache;
    final Selection selection;
    final @Nullable String container;
    private @Nullable DatabaseImage image;
    private @Nullable MeteredBlocks metered;
    private @Nullable Database database;
    private @Nullable Recovered recovered;
    private @Nullable Session atBackupEnd;

    Session(List<Source> sources, LocalSources files, OpenOptions options) {
        this.sources = List.copyOf(sources);
        dictionarySources = files.add(options.dictionary);
        outputs = new Outputs(files, options.overwrite);
        threads = Threads.usable(options.threads);
        progress = options.progress;
        OracleCharset charset = options.charset == null ? null : OracleCharset.named(options.charset);
        boolean asStored = options.asStored || !dictionarySources.isEmpty();
        readOptions = new ReadOptions(asStored, options.salvage, options.deleted, charset, threads);
        selection = new Selection(options.dbid, options.tag, options.untilScn, options.untilTime, options.salvage);
        container = options.container == null ? null : Names.one(options.container);
        IndexStore folder = options.cacheFolder == null ? IndexStore.NONE : new FolderIndexStore(options.cacheFolder);
        cache = options.indexes == null ? folder : options.indexes.store();
        backups = new Backups(this.sources, threads, cache, progress::advance);
        logs = new Logs(backups, selection, threads, progress);
        asOf = options.asOf;
        if (asOf != null) {
            requireExactRows("--as-of");
        }
    }

    private Session(Session of, Recovered recovered) {
        sources = of.sources;
        dictionarySources = of.dictionarySources;
        outputs = of.outputs;
        threads = of.threads;
        progress = of.progress;
        readOptions = of.readOptions;
        backups = of.backups;
        logs = of.logs;
        cache = of.cache;
        selection = of.selection;
        container = of.container;
        asOf = null;
        this.recovered = recovered;
    }

    /** The same sources as of an SCN. */
    Session at(Recovery recovery, long scn) {
        return new Session(this, new Recovered(recovery, scn));
    }

    /** The same sources as of the first SCN that no block is newer than, or null if there are no logs. */
    synchronized @Nullable Session atBackupEnd() {
        Logs.Route route = atBackupEnd == null ? logs.toEndOf(image()) : null;
        if (route != null) {
            atBackupEnd = new Session(this, logs.follow(route));
        }
        return atBackupEnd;
    }

    /** Whether exact rows are wanted of a backup, as it is, that is not all of one SCN. */
    boolean changedDuringBackup() {
        return recovered() == null && !readOptions.asStored() && Recovery.isFuzzy(image());
    }

    /** Null if the backup is read as it is. */
    synchronized @Nullable Recovered recovered() {
        if (recovered == null && asOf != null) {
            startIndexing(sources);
            recovered = logs.follow(logs.to(asOf));
        }
        return recovered;
    }

    void requireExactRows(String request) {
        if (readOptions.asStored()) {
            throw Refusal.usage(
                    request
                            + " gives committed rows only, so it goes with none of --as-stored, --salvage, --deleted and --dictionary");
        }
    }

    /** What a salvage has found to be lost. */
    List<String> losses() {
        return recovered() == null ? image().losses() : List.of();
    }

    /** A table by its object id, or null if there is none. */
    @Nullable
    TableDefinition define(String containerName, long objectId) {
        for (Container each : database().containers()) {
            if (each.name().equals(containerName)) {
                List<TableName> found = each.names().stream()
                        .filter(table -> table.objectId() == objectId)
                        .toList();
                return found.isEmpty() ? null : each.define(found).get(0);
            }
        }
        return null;
    }

    synchronized DatabaseImage image() {
        if (image == null) {
            image = open(selection.salvage());
        }
        return image;
    }

    DatabaseImage open(boolean salvage) {
        requireNoRecovery();
        startIndexing(sources);
        DatabaseImage opened = backups.open(
                new Selection(selection.dbid(), selection.tag(), selection.untilScn(), selection.untilTime(), salvage));
        progress.start("Reading", 0);
        return opened;
    }

    BlockSource blocks() {
        return database().blocks();
    }

    synchronized Database database() {
        if (database == null) {
            Recovered later = recovered();
            if (later != null) {
                // It must not be wrapped: it maps segments itself.
                database = Database.open(later.recovery().asOf(later.scn()), readOptions);
                return database;
            }
            metered = new MeteredBlocks(image(), progress);
            Database own = Database.open(metered, readOptions);
            database = dictionarySources.isEmpty() ? own : own.borrowing(olderBackup());
        }
        return database;
    }

    Catalog catalog() {
        return new Catalog(database().containers(), container, readOptions.salvage());
    }

    /** Runs a search, with no dictionary, of those files of the chosen container that pass a test. */
    <R> R search(Predicate<Datafile> wanted, Function<Predicate<Datafile>, R> job) {
        requireNoRecovery();
        Predicate<Datafile> files =
                container == null ? wanted : wanted.and(catalog().containers().get(0)::owns);
        long bytes = MeteredBlocks.bytes(blocks().datafiles(), files);
        return Objects.requireNonNull(metered).search(bytes, () -> job.apply(files));
    }

    Origin origin(String container, String table) {
        DatabaseHeader header = blocks().datafiles().get(0).header().database();
        return new Origin(header.databaseName(), header.dbid(), container, table);
    }

    /** Without the dictionary it cannot be told whether a segment still exists at a later moment. */
    void requireNoRecovery() {
        if (asOf != null) {
            throw Refusal.usage("--as-of applies only to the rows of tables that are named through the dictionary");
        }
    }

    private BlockSource olderBackup() {
        long dbid = image().datafiles().get(0).header().database().dbid();
        startIndexing(dictionarySources);
        try {
            return new Backups(dictionarySources, threads, cache, progress::advance)
                    .open(new Selection(dbid, null, null, null, false));
        } catch (Refusal e) {
            throw e.about("--dictionary");
        }
    }

    void startIndexing(List<Source> files) {
        progress.start("Indexing", files.stream().mapToLong(Source::size).sum());
    }
}
