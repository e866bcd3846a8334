package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.log.ArchiveWriter;
import io.github.unrman.testdata.history.log.ArchivedLog;
import io.github.unrman.testdata.history.log.LogSwitches;
import io.github.unrman.testdata.storage.DatabaseIdentity;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.OptionalLong;

/** What happened in a database, from which backups and logs of any moment can be written. */
public final class History {
    final Server server;
    final ArchiveWriter archive;

    private final String description;
    private final long firstScn;
    private final long lastScn;
    private final boolean sharesUndo;
    final int prefixForm;
    private final OptionalLong obstacleScn;

    History(Scenario scenario, Server server, long firstScn, long lastScn, OptionalLong obstacleScn) {
        this.server = server;
        prefixForm = Math.floorMod(scenario.seed * 7, 32);
        sharesUndo = scenario.tenancy == Tenancy.SHARED_UNDO;
        this.firstScn = firstScn;
        this.lastScn = lastScn;
        this.obstacleScn = obstacleScn;
        description = scenario.toString();
        LogSwitches switches =
                new LogSwitches(scenario.threads, scenario.logsPerThread, firstScn, lastScn + 1, server.random);
        DatabaseIdentity identity = server.root.files.get(0).datafile().database();
        archive = new ArchiveWriter(
                identity, server.home.instances.get(0).journal(), switches, scenario.seed, scenario.logChecksums);
    }

    /** No transaction is open yet, and the logs start here. */
    public long firstScn() {
        return firstScn;
    }

    /** The last SCN that the logs cover. */
    public long lastScn() {
        return lastScn;
    }

    /** The SCN this fraction of the way from the first to the last. */
    public long scnAt(double fraction) {
        return firstScn + Math.round(fraction * (lastScn - firstScn));
    }

    /** The server's clock, in whole seconds. */
    public LocalDateTime timeOf(long scn) {
        return server.clock.at(scn).time();
    }

    /** The last SCN of this second. */
    public long lastScnOf(LocalDateTime time) {
        return server.clock.lastScnOf(time);
    }

    /** The SCN of the first NOLOGGING range or unknown operation in {@link #orders}. */
    public OptionalLong obstacleScn() {
        return obstacleScn;
    }

    /** With {@link Activity#OFFLINE}, when USERS went offline. */
    public long offlineScn() {
        return server.offlineScn;
    }

    /** APP.ORDERS, a heap that gets half of the statements and all loads, added columns, TRUNCATE and DROP. */
    public TableModel orders() {
        return tables().get(0);
    }

    /** APP.STILL, whose own blocks never change. Its dictionary rows do. */
    public TableModel still() {
        return tables().get(1);
    }

    /**
     * Those two, the clustered LINES and NOTES, and with {@link Activity#LONG_ROWS} WIDE, of 270 columns; then those
     * that activities ask for.
     */
    public List<TableModel> tables() {
        return server.tables.stream().map(table -> table.model).toList();
    }

    /** One of them, by its name without the owner. */
    public TableModel table(String name) {
        return tables().stream()
                .filter(table -> table.name().endsWith("." + name))
                .findFirst()
                .orElseThrow();
    }

    /** The SCNs at which a heap's blocks were first written. Its segment claims each a little later. */
    public List<Long> formatScns(TableModel table) {
        return server.tables.stream()
                .filter(live -> live.model.equals(table))
                .flatMap(live -> live.store.blocks().stream())
                .flatMap(target -> target.block().changeScns().stream().limit(1))
                .toList();
    }

    /** A backup during which nothing changes. Transactions are open in it, and others are not cleaned out. */
    public Copier quietCopy(long scn) {
        return busyCopy(scn, scn);
    }

    /** A backup that copies the files one after another between these SCNs, each from its own checkpoint. */
    public Copier busyCopy(long fromScn, long toScn) {
        if (fromScn < firstScn || toScn < fromScn || toScn > lastScn) {
            throw new IllegalArgumentException("the history runs from SCN " + firstScn + " to " + lastScn);
        }
        return new Copier(this, fromScn, toScn);
    }

    /** Writes the redo of the whole history, by thread and then by sequence. */
    public List<ArchivedLog> writeLogs(Path folder) {
        return writeLogs(folder, 0);
    }

    /** Mixes in about this much redo of transactions on other tables, whose files are in no backup. */
    public List<ArchivedLog> writeLogs(Path folder, long otherBytes) {
        return archive.write(
                folder,
                otherBytes,
                (sharesUndo ? server.root : server.home).files.get(0).containerId());
    }

    /**
     * The same with that work's undo in the tables' own container. With shared undo, it looks like a change of undo
     * mode.
     */
    public List<ArchivedLog> writeLogsWithLocalUndo(Path folder, long otherBytes) {
        return archive.write(folder, otherBytes, server.home.files.get(0).containerId());
    }

    @Override
    public String toString() {
        return description;
    }
}
