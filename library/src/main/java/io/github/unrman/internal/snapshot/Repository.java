package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.tde.DecryptedBlocks;
import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.internal.files.CacheFolder;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.options.RecoveryTarget;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.Source;
import io.github.unrman.redo.Recovery;
import io.github.unrman.redo.log.TemporaryPieces;
import io.github.unrman.redo.sort.ScratchFile;
import io.github.unrman.rman.Backups;
import io.github.unrman.rman.DatabaseImage;
import io.github.unrman.rman.IndexStore;
import io.github.unrman.rman.Selection;
import io.github.unrman.rman.index.Seeking;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The backups and archived logs among the sources, and the snapshots that they give. Each opens when it is first needed. */
public final class Repository implements AutoCloseable {
    public static final Option<List<URI>> XML_PARSER = Option.incidental("xmlParser", List.of());

    private static final int MAX_OLDER_BACKUPS = 7;

    private final List<Source> sources;
    private final List<Source> dictionarySources;
    private final Options options;
    private final Runner runner;
    private final ReadOptions readOptions;
    private final Backups backups;
    private final TemporaryPieces spool;
    private final Logs logs;
    private @Nullable DatabaseImage image;
    private @Nullable Snapshot asked;
    private @Nullable Snapshot atBackupEnd;

    public Repository(List<Source> sources, List<Source> dictionarySources, Options options) {
        this(sources, dictionarySources, options, backups(sources, options), new TemporaryPieces());
        // With indexes that were made elsewhere this is one of many tasks, each of which would make its own copy.
        if (!options.isSet(Option.INDEXES)) {
            backups.spoolTo(spool);
        }
        logs.onClose(spool::close);
    }

    private Repository(
            List<Source> sources,
            List<Source> dictionarySources,
            Options options,
            Backups backups,
            TemporaryPieces spool) {
        this.sources = List.copyOf(sources);
        this.dictionarySources = dictionarySources;
        this.options = options;
        this.backups = backups;
        this.spool = spool;
        runner = Runner.of(options);
        String charset = options.find(Option.CHARSET);
        readOptions = new ReadOptions(
                options.get(Option.AS_STORED) || !dictionarySources.isEmpty(),
                options.get(Option.SALVAGE),
                options.get(Option.DELETED),
                charset == null ? null : OracleCharset.named(charset),
                runner.threads(),
                options.get(XML_PARSER));
        logs = new Logs(backups, spool, selection(options.get(Option.SALVAGE)), runner, this::decrypted);
        if (options.isSet(Option.WALLETS)) {
            ScratchFile.encryptFromNowOn();
        }
        if (options.isSet(Option.AS_OF)) {
            requireExactRows("recovery to a moment");
        }
    }

    /** The same sources, indexes and options, with another choice of backup or moment. It is closed with this one. */
    public Repository choosing(Options choice) {
        Options newest = options.with(Option.TAG, null)
                .with(Option.UNTIL_SCN, null)
                .with(Option.UNTIL_TIME, null)
                .with(Option.AS_OF, null);
        Repository other = new Repository(sources, dictionarySources, newest.and(choice), backups, spool);
        logs.onClose(other::close);
        return other;
    }

    public List<Source> sources() {
        return sources;
    }

    /** The sources of the backup and of the older dictionary, each once. */
    public List<Source> allSources() {
        return Stream.concat(sources.stream(), dictionarySources.stream())
                .distinct()
                .toList();
    }

    public Options options() {
        return options;
    }

    public ReadOptions readOptions() {
        return readOptions;
    }

    public Runner runner() {
        return runner;
    }

    public Backups backups() {
        return backups;
    }

    public Logs logs() {
        return logs;
    }

    public Selection selection(boolean salvage) {
        return new Selection(
                        options.find(Option.DBID),
                        options.find(Option.TAG),
                        options.find(Option.UNTIL_SCN),
                        options.find(Option.UNTIL_TIME),
                        salvage)
                .withDatabase(options.find(Option.DATABASE));
    }

    /** The snapshot that the options ask for. Only the {@link Chooser} moves a table off it. */
    public synchronized Snapshot snapshot() {
        RecoveryTarget asOf = options.find(Option.AS_OF);
        if (asked == null && asOf != null) {
            startIndexing();
            asked = recovered(logs.to(asOf));
        } else if (asked == null) {
            asked = storedOrRecovered();
        }
        return asked;
    }

    /** The {@link #snapshot}, for a job that cannot use recovery: a moment in the options is refused. */
    public Snapshot stored() {
        image();
        return snapshot();
    }

    /** Whether {@link #snapshot} is at an SCN that the logs led to, which no table may then leave. */
    synchronized boolean isRecovered() {
        return snapshot().scn() != null;
    }

    /** The snapshot at any SCN that a recovery's logs were read for. */
    public Snapshot recovered(Recovery recovery, long scn) {
        return new RecoveredSnapshot(this, recovery, scn);
    }

    /** As of the first SCN that no block of the backup is newer than, or null if it has no logs. */
    synchronized @Nullable Snapshot atBackupEnd() {
        Logs.Route route = atBackupEnd == null ? logs.toEndOf(image()) : null;
        if (route != null) {
            atBackupEnd = recovered(route);
        }
        return atBackupEnd;
    }

    /** Finds a table named as {@code [[PDB.]OWNER.]NAME}. If only an older backup holds it, the refusal says which. */
    public SnapshotTable table(String name) {
        try {
            return snapshot().table(name);
        } catch (Refusal missing) {
            Snapshot later =
                    missing.reason() == Reason.NOT_CONSISTENT && asked != null && !isRecovered() ? atBackupEnd() : null;
            if (later != null) {
                return later.table(name);
            }
            throw missing.reason() == Reason.NOT_FOUND && !options.isSet(Option.AS_OF)
                    ? withOlderHolder(name, missing)
                    : missing;
        }
    }

    /** The chosen backup, as it is. */
    public synchronized DatabaseImage image() {
        if (image == null) {
            image = open(options.get(Option.SALVAGE));
        }
        return image;
    }

    /** Stored blocks, behind the wallets if there are any. */
    public BlockSource decrypted(BlockSource stored) {
        MasterKeys wallets = options.find(Option.WALLETS);
        return wallets == null ? stored : new DecryptedBlocks(stored, wallets);
    }

    /** The latest checkpoint among the chosen backup's datafiles. */
    public Checkpoint lastCheckpoint() {
        return image().datafiles().stream()
                .map(file -> file.header().checkpoint())
                .max(Comparator.comparingLong(Checkpoint::scn))
                .orElseThrow();
    }

    public DatabaseImage open(boolean salvage) {
        requireNoRecovery();
        startIndexing();
        DatabaseImage opened = logs.openUnlessClone(selection(salvage));
        runner.progress().start("Reading", 0);
        return opened;
    }

    public void requireExactRows(String request) {
        if (readOptions.asStored()) {
            Map<Option<?>, Setting> inexact = Map.of(
                    Option.AS_STORED,
                    Setting.AS_STORED,
                    Option.SALVAGE,
                    Setting.SALVAGE,
                    Option.DELETED,
                    Setting.DELETED,
                    Option.DICTIONARY,
                    Setting.DICTIONARY);
            throw Refusal.usage(
                    request + " gives committed rows only",
                    inexact.keySet().stream()
                            .filter(options::isSet)
                            .map(inexact::get)
                            .sorted()
                            .map(Remedy::omit)
                            .toArray(Remedy[]::new));
        }
    }

    /** Without the dictionary it cannot be told whether a segment still exists at a later moment. */
    public void requireNoRecovery() {
        if (options.isSet(Option.AS_OF)) {
            throw Refusal.usage(
                    "recovery to a moment applies only to the rows of tables that are named through the dictionary",
                    Remedy.omit(Setting.AS_OF));
        }
    }

    public void startIndexing() {
        runner.progress()
                .start("Indexing", sources.stream().mapToLong(Source::size).sum());
    }

    @Override
    public void close() {
        logs.close();
    }

    private Snapshot storedOrRecovered() {
        Logs.Route route = fromParent();
        return route != null
                ? recovered(route)
                : StoredSnapshot.open(this, image(), dictionarySources.isEmpty() ? null : olderDictionary());
    }

    /** The way on which an older backup and the logs stand in for a flawed level 1, or null if none is needed or at hand. */
    public Logs.@Nullable Route fromParent() {
        boolean mayRecover = !readOptions.asStored() && backups.mayHoldLogs();
        try {
            image();
        } catch (Refusal unreadable) {
            if (!mayRecover || unreadable.kind() != Refusal.Kind.INPUT) {
                throw unreadable;
            }
            return logs.fromNewest(null, (backup, catalog) -> Recovery.earliest(backup));
        }
        Logs.Route own = mayRecover && !image().gaps().isEmpty() ? logs.toEndOf(image()) : null;
        Logs.Route fromParent = own == null ? null : logs.fromParent(own);
        return Objects.equals(fromParent, own) ? null : fromParent;
    }

    private Snapshot recovered(Logs.Route route) {
        return recovered(logs.follow(route), route.scn());
    }

    private BlockSource olderDictionary() {
        Options older = Options.NONE
                .with(Option.DBID, image().database().dbid())
                .with(Option.PROGRESS, runner.progress())
                .with(Option.THREADS, runner.threads());
        try {
            return new Repository(dictionarySources, List.of(), older, backups(dictionarySources, options), spool)
                    .image();
        } catch (Refusal e) {
            throw e.about("the older dictionary");
        }
    }

    private Refusal withOlderHolder(String name, Refusal missing) {
        Repository older = this;
        try {
            for (int tried = 0; tried < MAX_OLDER_BACKUPS; tried++) {
                Options before = options.with(Option.TAG, null)
                        .with(Option.DBID, image().database().dbid())
                        .with(Option.UNTIL_SCN, Recovery.start(older.image()) - 1);
                older = new Repository(sources, List.of(), before, backups, spool);
                if (older.snapshot().holds(name)) {
                    Checkpoint moment = older.lastCheckpoint();
                    return Refusal.of(
                            Reason.NOT_FOUND,
                            "there is no table " + name + " in this backup, but the one of " + moment.timeText()
                                    + " holds it",
                            Remedy.use(Setting.UNTIL, moment.scn(), "to read that one"));
                }
            }
        } catch (Refusal noneOlder) {
            missing.addSuppressed(noneOlder);
        }
        return missing;
    }

    private static Backups backups(List<Source> sources, Options options) {
        Runner runner = Runner.of(options);
        IndexStore store = options.find(options.isSet(Option.INDEXES) ? Option.INDEXES : Option.CACHE);
        return new Backups(
                sources,
                runner.threads(),
                store == null ? CacheFolder.byDefault() : store,
                runner.progress()::advance,
                options.isSet(Option.INDEXES) ? Seeking.NEVER : options.get(Option.SEEKING));
    }
}
