package io.github.unrman;

import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.internal.batch.BatchFolder;
import io.github.unrman.internal.batch.SchemaExport;
import io.github.unrman.internal.changes.Changes;
import io.github.unrman.internal.diff.TableDiff;
import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.files.Places;
import io.github.unrman.internal.history.HistorySearch;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.names.TablePattern;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ControlFiles;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.internal.output.OlderLobs;
import io.github.unrman.internal.probe.BackupProbe;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.scan.TablePlan;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.internal.sync.LakeSync;
import io.github.unrman.internal.verify.BackupCheck;
import io.github.unrman.internal.verify.DatafileRestore;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.model.TableHistory;
import io.github.unrman.model.probe.ProbeReport;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Backup pieces, image copies and datafiles, in any mix. They are only read, and only when something is asked of them.
 *
 * <pre>{@code
 * try (OracleBackup backup = OracleBackup.open(Path.of("/backup"))) {
 *     backup.table("SALES.ORDERS").scan().export(Path.of("orders.parquet"));
 * }
 * }</pre>
 *
 * <p>Whatever cannot give right rows throws a {@link Refusal}, whose message says why and what to do.
 */
public final class OracleBackup implements AutoCloseable {
    private final Places files;
    private final Repository repository;
    private final Destination destination;
    /** By folder, the LOBs that no export of this backup has written. */
    private final Map<String, Set<String>> olderLobs = new ConcurrentHashMap<>();

    private OracleBackup(List<Source> sources, Places files, OpenOptions options) {
        this.files = files;
        Options taken = options.options;
        repository = new Repository(sources, files.add(taken.get(Option.DICTIONARY)), taken);
        destination = files.destination(taken.get(Option.OVERWRITE));
    }

    /** Opens a file, or all files in and below a folder. */
    public static OracleBackup open(Path path) {
        return open(List.of(Places.text(path)), new OpenOptions());
    }

    /** Opens files, folders and globs, which are local or {@linkplain Locations in S3}. */
    public static OracleBackup open(List<String> sources, OpenOptions options) {
        Places files = new Places();
        try {
            return new OracleBackup(files.add(sources), files, options);
        } catch (Refusal e) {
            files.close();
            throw e;
        }
    }

    /** Opens files that are kept anywhere. Closing them is left to the caller. */
    public static OracleBackup of(List<Source> sources, OpenOptions options) {
        return new OracleBackup(sources, new Places(), options);
    }

    /** All databases and backups in the sources, whichever the options choose. */
    public Contents contents() {
        repository.startIndexing();
        return Listings.contents(
                repository.backups().inventory(),
                LogListing.of(repository.logs().all()));
    }

    /** The character sets that the chosen database's containers declare. Without a dictionary there are none. */
    public List<String> charsets() {
        return repository.snapshot().tables().all().stream()
                .flatMap(container -> Stream.ofNullable(container.charset()))
                .distinct()
                .toList();
    }

    /** The master keys that the chosen backup's file headers name, and its dictionary as far as that can be read. */
    public List<NeededKey> masterKeys() {
        return NeededKeys.of(repository);
    }

    /** The tables that are not part of Oracle itself. */
    public List<TableInfo> tables() {
        return Listings.tables(repository.snapshot().tables(), (container, table) -> !table.oracleMaintained());
    }

    /** One owner's tables. */
    public List<TableInfo> tables(String owner) {
        String name = Names.one(owner);
        repository.snapshot().tables().requireOwner(name);
        return Listings.tables(
                repository.snapshot().tables(),
                (container, table) -> table.owner().equals(name));
    }

    /**
     * The tables that fit any of some patterns, which are as in {@link BatchOptions#tables}. Oracle's own are among them
     * only if a pattern spells out the owner.
     */
    public List<TableInfo> tablesLike(List<String> patterns) {
        List<TablePattern> parsed = TablePattern.parse(patterns, false);
        return Listings.tables(
                repository.snapshot().tables(),
                (container, table) -> parsed.stream()
                        .anyMatch(pattern ->
                                pattern.fits(container, table) && (pattern.namesOwner() || !table.oracleMaintained())));
    }

    /**
     * The dictionary's rows and blocks that the lists of tables so far could not read. The tables that they describe are
     * listed as refused; in a salvage they may also be missing.
     */
    public List<String> dictionaryLosses() {
        return repository.snapshot().tables().containers().stream()
                .flatMap(container -> container.losses().stream())
                .toList();
    }

    /**
     * The tables, sequences, views, synonyms, PL/SQL, types and grants of some owners, which are given as in {@link
     * BatchOptions#schemas}. With none, those of all owners that are not Oracle's own.
     */
    public Definitions definitions(List<String> owners) {
        SchemaExport found = SchemaExport.ofOwners(repository.snapshot(), owners);
        return new Definitions(found.schemas(), found.script(), found.omissions());
    }

    /** Finds a table named as {@code [[PDB.]OWNER.]NAME}, by Oracle's rules: unquoted means upper case. */
    public Table table(String name) {
        return new Table(this, repository.table(name), false);
    }

    /**
     * A table that is read with no dictionary.
     *
     * @param objectId the data object id in its blocks
     * @param columns in Oracle's DDL, such as {@code ID NUMBER(10), NAME VARCHAR2(50)}
     * @param datafile the absolute number of the file with its segment header, needed only if several have that id
     */
    public Table table(long objectId, String columns, @Nullable Integer datafile) {
        List<DeclaredColumn> declared = ColumnList.parse(columns);
        Snapshot snapshot = repository.stored();
        TableDefinition found = snapshot.search(
                file -> datafile == null || file.number() == datafile,
                (database, searched) -> database.defineByObjectId(objectId, declared, searched));
        return new Table(this, snapshot.table("", found), false);
    }

    /** A table's committed changes, in commit order, from the archived logs. The backup makes their rows whole. */
    public Scan changes(String table, ChangeOptions range, ScanOptions options) {
        return changes(range, options, all -> Changes.ofTable(repository, all, table));
    }

    /**
     * The changes of a table that is named as by {@link #table(long, String, Integer)}. With no backup among the
     * sources, an update is refused unless the logs hold all of its row.
     */
    public Scan changes(
            long objectId, String columns, @Nullable Integer datafile, ChangeOptions range, ScanOptions options) {
        return changes(range, options, all -> Changes.ofObject(repository, all, objectId, columns, datafile));
    }

    /**
     * The backups that hold a table, which may since have been dropped, and from the archived logs its DDL and its largest
     * transactions. All backups of the database count, whatever tag or limit the options have.
     *
     * @param transactions how many of those to list; with 0 no rows are counted, which is quicker
     */
    public TableHistory history(String table, int transactions) {
        return HistorySearch.run(repository, table, transactions);
    }

    /**
     * The net difference of a table between two moments, which needs no logs: a row for each INSERT, UPDATE or DELETE
     * that takes the earlier table to the later, with {@code _OP} before the later table's columns. The rows that may
     * differ are read now, and are kept in a temporary file until this backup is closed.
     */
    public Scan diff(String table, DiffOptions moments, ScanOptions options) {
        Options all = with(moments.options.and(options.options));
        return new Scan(
                more -> Candidates.of(repository.runner(), new TableDiff(repository, all.and(more)).plan(table)),
                destination,
                null);
    }

    /**
     * Exports many tables, each as {@code [PDB/]OWNER/TABLE.parquet} in a folder, with a manifest. A table that is
     * refused does not stop the others; the result lists it. With no dictionary among the sources, each segment is
     * written under its guessed columns, as {@code object-N.parquet}.
     */
    public BatchResult export(Path folder, BatchOptions options) {
        String name = LocalDestination.nameOf(folder);
        return BatchResult.of(
                folder,
                destination.asOnlyWriter(
                        name, () -> new BatchFolder(repository, destination, name, with(options.options())).export()));
    }

    /**
     * Makes Apache Iceberg tables equal to this backup's, with one commit for each that has changed. A table that is
     * refused does not stop the others; a backup that is older than the lake, or of another database, changes nothing. It
     * needs the module {@code unrman-iceberg} on the class path.
     */
    public SyncResult sync(BatchOptions tables, SyncOptions lake) {
        return SyncResult.of(
                LakeSync.run(repository, destination, with(tables.options().and(lake.options))));
    }

    /** Searches all blocks for segments, with no dictionary. */
    public List<Segment> segments() {
        return repository.stored().search(file -> true, Database::segments).stream()
                .map(summary -> new Segment(this, summary))
                .toList();
    }

    /**
     * Checks every block, table and archived log of the chosen backup. Damage is told rather than refused. If there is
     * none, no export fails for missing or damaged input.
     */
    public Verdict verify() {
        BackupCheck.Outcome found = new BackupCheck(repository).run();
        return new Verdict(Damage.of(found.flaws()), found.tables(), found.tablesUnknown());
    }

    /** Reports the structure of the sources, whether or not they can be read. It holds no names, rows or keys. */
    public ProbeReport probe() {
        return BackupProbe.run(repository);
    }

    /**
     * Writes a datafile of the original's length. Damage is refused, unless the options ask for salvage.
     *
     * @param datafile its absolute number
     */
    public Damage restore(int datafile, Path file) {
        return Damage.of(new DatafileRestore(repository, destination).run(datafile, LocalDestination.nameOf(file)));
    }

    /** Refuses now, rather than after long work, files that could not all be written. */
    public void checkOutputs(List<Path> outputs) {
        Set<String> seen = new HashSet<>();
        for (Path output : outputs) {
            String name = LocalDestination.nameOf(output);
            destination.check(name);
            if (!seen.add(destination.absolute(name))) {
                throw Refusal.usage(name + " is named for two outputs; give each its own name");
            }
        }
    }

    /** Writes JSON that ties exports and their LOBs to their sources by SHA-256. It reads every source whole. */
    public void writeManifest(Path file, List<ExportResult> exports) {
        String name = LocalDestination.nameOf(file);
        List<String> written = Stream.concat(
                        Stream.of(name), exports.stream().map(export -> Places.text(export.file())))
                .toList();
        List<String> lobFolders = exports.stream()
                .flatMap(export -> Stream.ofNullable(export.lobFolder()))
                .map(Places::text)
                .distinct()
                .toList();
        Runner runner = repository.runner();
        List<Manifest.Output> outputs = OrderedWork.map(exports, runner.threads(), export -> {
            Manifest.Hashed hashed = Manifest.hash(destination, Places.text(export.file()));
            return new Manifest.Output(hashed.file(), hashed.bytes(), hashed.sha256(), export.columns(), export.scan());
        });
        new Manifest(destination, runner.threads(), runner.progress())
                .write(
                        name,
                        destination.without(repository.allSources(), written, lobFolders),
                        ControlFiles.beside(destination, "", outputs.stream().map(Manifest.Output::file)),
                        outputs.iterator(),
                        lobFolders,
                        lob -> olderLobs.values().stream().anyMatch(older -> older.contains(lob)));
    }

    @Override
    public void close() {
        try (files) {
            repository.close();
        }
    }

    Repository repository() {
        return repository;
    }

    Destination.LobFiles lobFiles(String folder) {
        return new OlderLobs(
                destination,
                folder,
                left -> olderLobs
                        .computeIfAbsent(folder, first -> new HashSet<>(left))
                        .retainAll(Set.copyOf(left)));
    }

    Destination destination() {
        return destination;
    }

    private Options with(Options more) {
        return repository.options().and(more);
    }

    private Scan changes(ChangeOptions range, ScanOptions options, Function<Options, TablePlan<?>> planner) {
        Options all = with(range.options.and(options.options));
        return new Scan(
                        more -> {
                            if (more.get(Option.FORMAT).isForOracle()) {
                                throw Refusal.usage(
                                        "changes are no rows of the table, so they cannot be written for loading into it");
                            }
                            return Candidates.of(repository.runner(), planner.apply(all.and(more)));
                        },
                        destination,
                        null)
                .planned();
    }
}
