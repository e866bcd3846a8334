package io.github.unrman;

import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.files.Outputs;
import io.github.unrman.internal.names.Catalog;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.scan.MeteredBlocks;
import io.github.unrman.internal.work.Threads;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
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
    private final IndexStore cache;
    private final Selection selection;
    private final @Nullable String container;
    private @Nullable DatabaseImage image;
    private @Nullable MeteredBlocks metered;
    private @Nullable Database database;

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
        cache = options.cacheFolder == null ? IndexStore.NONE : new FolderIndexStore(options.cacheFolder);
        backups = new Backups(this.sources, threads, cache, progress::advance);
    }

    synchronized DatabaseImage image() {
        if (image == null) {
            image = open(selection.salvage());
        }
        return image;
    }

    DatabaseImage open(boolean salvage) {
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
        Predicate<Datafile> files =
                container == null ? wanted : wanted.and(catalog().containers().get(0)::owns);
        long bytes = MeteredBlocks.bytes(blocks().datafiles(), files);
        return Objects.requireNonNull(metered).search(bytes, () -> job.apply(files));
    }

    Origin origin(String container, String table) {
        DatabaseHeader header = blocks().datafiles().get(0).header().database();
        return new Origin(header.databaseName(), header.dbid(), container, table);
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
