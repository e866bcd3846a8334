package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Kdo;
import io.github.unrman.testdata.history.change.Ktb;
import io.github.unrman.testdata.history.heap.DirectLoad;
import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.heap.Partitions;
import io.github.unrman.testdata.history.space.HeapSpace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** Work that has a table to itself. The caller first ends the sessions that use it. */
final class Maintenance {
    private static final int UNKNOWN_OPERATION = 22;

    private final Server server;
    private final DictionaryWork dictionary;
    private final Statements statements;
    private final boolean loadsBelowMark;
    private int lastDataObjectId = 90_000;
    private long obstacleScn = Long.MAX_VALUE;

    Maintenance(Server server, DictionaryWork dictionary, Statements statements, boolean loadsBelowMark) {
        this.loadsBelowMark = loadsBelowMark;
        this.server = server;
        this.dictionary = dictionary;
        this.statements = statements;
    }

    OptionalLong obstacleScn() {
        return obstacleScn == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(obstacleScn);
    }

    Job addColumn(Session session, LiveTable table, boolean commits) {
        TableModel.Column column = dictionary.addColumn(session.transaction, table);
        Runnable commit = () -> table.model.addColumn(session.commit(() -> {}), column);
        return new Job(session, table, () -> {}, commits ? commit : session::rollBack);
    }

    Job load(Session session, LiveTable table, boolean logged, boolean commits) {
        DirectLoad load = new DirectLoad(table.heap(), session.transaction, logged);
        int rows = Math.min(30, table.heap().mostPieceBytes() / 150);
        Runnable turn = () -> {
            if (session.attempt(() -> statements.insertShortRows(session, table, rows, load::addBlock)) && !logged) {
                obstacleScn = Math.min(obstacleScn, server.clock.scn());
            }
            if (loadsBelowMark) {
                load.publish();
            }
        };
        turn.run();
        Runnable fail = () -> {
            load.takeBack();
            session.rollBack();
        };
        return new Job(session, table, turn, commits ? () -> session.commit(load::publish) : fail);
    }

    void truncate(Session session, LiveTable table) {
        int id = ++lastDataObjectId;
        long firstScn = server.clock.scn();
        dictionary.truncate(session.transaction, table, id);
        long scn = session.commit(() ->
                table.heap().space().truncate(session.transaction.instance().journal(), id));
        table.rows.clear();
        table.model.setDataObjectId(scn, id);
        table.model.add(new Change(
                Change.Operation.TRUNCATE,
                firstScn,
                scn,
                scn,
                server.clock.at(scn).time(),
                session.transaction.xid(),
                null,
                List.of(),
                List.of()));
    }

    void truncatePartition(Session session, LiveTable table) {
        Partitions partitions = (Partitions) table.store;
        Heap heap = partitions.heaps().get(1);
        Map<Long, String> rows = table.rows.keySet().stream()
                .filter(row -> partitions.heapOf(row).equals(heap))
                .collect(Collectors.toMap(row -> row, heap::rowId));
        int id = ++lastDataObjectId;
        dictionary.truncatePartition(session.transaction, heap, id);
        long scn = session.commit(
                () -> heap.space().truncate(session.transaction.instance().journal(), id));
        rows.forEach((row, rowId) -> table.model.add(new Change(
                Change.Operation.DELETE,
                scn,
                scn,
                scn,
                server.clock.at(scn).time(),
                session.transaction.xid(),
                rowId,
                Objects.requireNonNull(table.rows.remove(row)),
                List.of())));
    }

    void addFile(Session session, LiveTable table) {
        dictionary.addFile(session.transaction, table.heap().space().files());
        session.commit(() -> {});
    }

    void createLike(Session session, LiveTable table) {
        dictionary.createLike(session.transaction, table, "LATE", ++lastDataObjectId);
        session.commit(() -> {});
    }

    void disableKey(Session session, LiveTable table) {
        dictionary.disableKey(session.transaction, table);
        session.commit(() -> {});
    }

    void takeOffline(Session session, LiveTable table) {
        server.offlineScn = server.idleScn();
        dictionary.takeOffline(session.transaction, table.heap().space().files(), server.offlineScn);
        session.commit(() -> {});
    }

    Job rename(Session session, LiveTable table, String name) {
        dictionary.rename(session.transaction, table, name);
        return new Job(session, table, () -> {}, () -> table.model.rename(session.commit(() -> {}), name));
    }

    Job beginPurge(Session session, LiveTable table, LiveTable neighbour) {
        dictionary.purge(session.transaction, table);
        compactObjectBlock(new Session(session.transaction.instance().begin()), neighbour);
        return new Job(session, table, () -> {}, session::rollBack);
    }

    void compactObjectBlock(Session session, LiveTable table) {
        dictionary.compactObjectBlock(session.transaction, table);
        session.commit(() -> {});
    }

    void drop(Session session, LiveTable table, boolean purge) {
        if (purge) {
            dictionary.purge(session.transaction, table);
        } else {
            dictionary.recycle(session.transaction, table);
        }
        table.model.drop(session.commit(() -> {}));
        if (purge) {
            table.heap().space().drop(session.transaction.instance().journal());
        }
    }

    /** It leaves the rows as they are, which no reader can know. */
    void unknownOperation(Journal journal, LiveTable table) {
        HeapSpace space = table.heap().space();
        if (space.blocks().isEmpty()) {
            space.grow(journal, server.random);
        }
        Block block = Scenario.pick(server.random, space.blocks());
        Kdo kdo = new Kdo(server.dialect, block.address(), space.header().address(), 0, 1, 0, false);
        byte[] ktb = new Ktb(server.dialect).advance(new ItlList(block.bytes()).uba(1));
        journal.log(space.target(block)
                .change(
                        11,
                        UNKNOWN_OPERATION,
                        bytes -> {},
                        ktb,
                        kdo.other(UNKNOWN_OPERATION).get(0)));
        obstacleScn = Math.min(obstacleScn, server.clock.scn());
    }
}
