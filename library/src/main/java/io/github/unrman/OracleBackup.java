package io.github.unrman;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.names.Catalog;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.internal.probe.BackupProbe;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.model.probe.ProbeReport;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
    private final LocalSources files;
    private final Session session;

    private OracleBackup(List<Source> sources, LocalSources files, OpenOptions options) {
        this.files = files;
        session = new Session(sources, files, options);
    }

    /** Opens a file, or all files in and below a folder. */
    public static OracleBackup open(Path path) {
        return open(List.of(path.toString()), new OpenOptions());
    }

    /** Opens local files, folders and globs. */
    public static OracleBackup open(List<String> sources, OpenOptions options) {
        LocalSources files = new LocalSources();
        return new OracleBackup(files.add(sources), files, options);
    }

    /** Opens files that are kept anywhere. Closing them is left to the caller. */
    public static OracleBackup of(List<Source> sources, OpenOptions options) {
        return new OracleBackup(sources, new LocalSources(), options);
    }

    /** All databases and backups in the sources, whichever the options choose. */
    public Contents contents() {
        session.startIndexing(session.sources);
        return Listings.contents(session.backups.inventory(), LogListing.of(session.logs.all()));
    }

    /** The tables that are not part of Oracle itself. */
    public List<TableInfo> tables() {
        return Listings.tables(session.catalog(), table -> !table.oracleMaintained());
    }

    /** One owner's tables. */
    public List<TableInfo> tables(String owner) {
        String name = Names.one(owner);
        session.catalog().requireOwner(name);
        return Listings.tables(session.catalog(), table -> table.owner().equals(name));
    }

    /**
     * The dictionary's rows and blocks that the lists of tables so far could not read. The tables that they describe are
     * listed as refused; in a salvage they may also be missing.
     */
    public List<String> dictionaryLosses() {
        return session.catalog().containers().stream()
                .flatMap(container -> container.losses().stream())
                .toList();
    }

    /** Finds a table named as {@code [[PDB.]OWNER.]NAME}, by Oracle's rules: unquoted means upper case. */
    public Table table(String name) {
        Catalog.Entry entry = session.catalog().find(name);
        Container container = entry.container();
        return new Table(
                session,
                container.name(),
                container.define(List.of(entry.table())).get(0));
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
        TableDefinition found = session.search(
                file -> datafile == null || file.number() == datafile,
                searched -> session.database().defineByObjectId(objectId, declared, searched));
        return new Table(session, "", found);
    }

    /** A table's committed changes, in commit order, from the archived logs. The backup makes their rows whole. */
    public Scan changes(String table, ChangeOptions range, ScanOptions options) {
        return new Changes(session, range, true).ofTable(table, options);
    }

    /**
     * The changes of a table that is named as by {@link #table(long, String, Integer)}. With no backup among the
     * sources, an update is refused unless the logs hold all of its row.
     */
    public Scan changes(
            long objectId, String columns, @Nullable Integer datafile, ChangeOptions range, ScanOptions options) {
        return new Changes(session, range, false).ofObject(objectId, columns, datafile, options);
    }

    /**
     * Exports many tables, each as {@code [PDB/]OWNER/TABLE.parquet} in a folder, with a manifest. A table that is
     * refused does not stop the others; the result lists it.
     */
    public BatchResult export(Path folder, BatchOptions options) {
        return new Batch(session, folder, options).run();
    }

    /** Searches all blocks for segments, with no dictionary. */
    public List<Segment> segments() {
        return session.search(file -> true, session.database()::segments).stream()
                .map(summary -> new Segment(session, summary))
                .toList();
    }

    /** Checks every block of the chosen backup. Damage is told rather than refused. */
    public Verdict verify() {
        return new BlockChecks(session).verify();
    }

    /** Reports the structure of the sources, whether or not they can be read. It holds no names, rows or keys. */
    public ProbeReport probe() {
        return BackupProbe.run(session.sources, session.backups, session.selection, session.threads);
    }

    /**
     * Writes a datafile of the original's length. Damage is refused, unless the options ask for salvage.
     *
     * @param datafile its absolute number
     */
    public Damage restore(int datafile, Path file) {
        return new BlockChecks(session).restore(datafile, file);
    }

    /** Refuses now, rather than after long work, files that could not all be written. */
    public void checkOutputs(List<Path> outputs) {
        Set<Path> seen = new HashSet<>();
        for (Path output : outputs) {
            session.outputs.check(output);
            if (!seen.add(output.toAbsolutePath().normalize())) {
                throw Refusal.usage(output + " is named for two outputs; give each its own name");
            }
        }
    }

    /** Writes JSON that ties exports to their sources by SHA-256. It reads every source whole. */
    public void writeManifest(Path file, List<ExportResult> exports) {
        Set<Source> sources = new LinkedHashSet<>(session.sources);
        sources.addAll(session.dictionarySources);
        exports.forEach(export -> sources.remove(files.at(export.file())));
        sources.remove(files.at(file));
        Manifest.of(List.copyOf(sources), exports, session.threads, session.progress)
                .write(file, session.outputs);
    }

    @Override
    public void close() {
        try (files) {
            session.logs.close();
        }
    }

    Session session() {
        return session;
    }
}
