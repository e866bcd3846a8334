package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.cache.InMemoryUndo;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.heap.Instance;
import io.github.unrman.testdata.history.heap.KeyedRows;
import io.github.unrman.testdata.history.heap.Transaction;
import io.github.unrman.testdata.history.undo.UndoSegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs the sessions of a history, a statement at a time. Those that are open after the last step stay open. */
final class Workload {
    private static final int MOST_SESSIONS = 8;
    private static final int MOST_ENDLESS = 2;

    private final Scenario scenario;
    private final Server server;
    private final SplittableRandom random;
    private final Statements statements;
    private final DictionaryWork dictionary;
    private final DictionaryWork rootDictionary;
    private final Jobs jobs = new Jobs();
    private final List<Consumer<Session>> choices = new ArrayList<>();

    Workload(Scenario scenario, Server server) {
        this.scenario = scenario;
        this.server = server;
        random = server.random;
        statements = new Statements(server.values, random, scenario.has(Activity.LONG_ROWS));
        dictionary = new DictionaryWork(server.home, server.clock);
        rootDictionary = new DictionaryWork(server.root, server.clock);
        offer(Activity.INSERTS, 6, session -> run(session, busyTable(), statements::insert));
        offer(Activity.ARRAY_INSERTS, 1, session -> run(session, arrayTable(), statements::insertMany));
        offer(Activity.UPDATES, 9, session -> run(session, busyTable(), statements::update));
        offer(
                Activity.ARRAY_UPDATES,
                scenario.supplementalLogging ? 0 : 6,
                session -> run(session, Scenario.pick(random, changingHeaps()), statements::updateMany));
        offer(Activity.EMPTIED_LEAVES, 1, session -> {
            run(session, arrayTable(), random.nextInt(120) == 0 ? statements::purge : statements::append);
        });
        offer(Activity.DELETES, 3, session -> run(session, busyTable(), statements::delete));
        offer(Activity.LOCKS, 1, session -> run(session, busyTable(), statements::lock));
        offer(Activity.SAVEPOINTS, 3, Session::setSavepoint);
        offer(Activity.SAVEPOINTS, 3, Session::rollBackToSavepoint);
    }

    /** Returns the SCN of the first change that a log cannot replay. */
    OptionalLong run() {
        Maintenance maintenance =
                new Maintenance(server, dictionary, statements, scenario.has(Activity.LOADS_BELOW_MARK));
        Calendar calendar = new Calendar(scenario, server, jobs, maintenance);
        if (scenario.has(Activity.MARKED_SLOTS)) {
            // It never ends, and must not cast doubt on the other transactions of its undo segment.
            Transaction remote = instance().begin();
            remote.start();
            markSlot(remote);
        }
        if (scenario.has(Activity.SLOT_REUSE)) {
            Session session = new Session(instance().begin());
            for (int i = 0; i < 5; i++) {
                run(session, server.tables.get(1), i % 2 == 0 ? statements::insert : statements::update);
            }
            session.transaction.forgetBlocks();
            session.commit(() -> {});
        }
        for (int step = 0; step < scenario.steps; step++) {
            if (scenario.has(Activity.SLOT_REUSE) && step % 10 == 9) {
                server.home.instances.forEach(
                        instance -> instance.own().forEach(segment -> useUpUndo(instance, segment, 40)));
            }
            calendar.runDue(step);
            if (jobs.count() <= random.nextInt(MOST_SESSIONS)) {
                connect();
            }
            if (jobs.count() > 0) {
                jobs.giveTurn(random);
            }
            background();
        }
        if (scenario.lastDeletes > 0) {
            deleteFirstRows(server.tables.get(0));
        }
        return maintenance.obstacleScn();
    }

    private void deleteFirstRows(LiveTable table) {
        Session session = new Session(instance().begin());
        for (long address :
                table.rows.keySet().stream().limit(scenario.lastDeletes).toList()) {
            session.attempt(() -> {
                table.store.delete(session.transaction, address);
                session.changed(table, address, List.of());
            });
        }
        session.commit(() -> {});
    }

    private void offer(Activity activity, int weight, Consumer<Session> choice) {
        if (scenario.has(activity)) {
            choices.addAll(Collections.nCopies(weight, choice));
        }
    }

    private void connect() {
        boolean statistics = scenario.has(Activity.STATISTICS) && random.nextInt(8) == 0;
        Session session = new Session(
                statistics && random.nextBoolean()
                        ? server.home.beginSystemWork()
                        : instance().begin());
        Runnable turn = () -> {
            if (statistics) {
                run(
                        session,
                        Scenario.pick(random, server.heaps),
                        (own, table) -> dictionary.gatherStatistics(own.transaction, table));
            } else if (!choices.isEmpty()) {
                Scenario.pick(random, choices).accept(session);
            }
        };
        if (!statistics
                && scenario.has(Activity.IN_MEMORY_UNDO)
                && !scenario.supplementalLogging
                && random.nextInt(3) == 0) {
            InMemoryUndo.log(
                    session.transaction.instance().journal(),
                    () -> IntStream.range(0, random.nextInt(1, 5)).forEach(each -> turn.run()),
                    () -> session.commit(() -> {}));
            return;
        }
        boolean marked = scenario.has(Activity.MARKED_SLOTS) && random.nextInt(4) == 0;
        Runnable commit = () -> session.commit(marked ? () -> markSlot(session.transaction) : () -> {});
        boolean rollsBack = scenario.has(Activity.ROLLBACKS) && random.nextInt(6) == 0;
        boolean endless = !statistics && jobs.endless() < MOST_ENDLESS && random.nextInt(30) == 0;
        int turns = endless ? Jobs.FOR_EVER : random.nextInt(1, !statistics && random.nextInt(4) == 0 ? 16 : 4);
        jobs.add(new Job(session, null, turn, rollsBack ? session::rollBack : commit), turns);
    }

    private void run(Session session, LiveTable table, BiConsumer<Session, LiveTable> statement) {
        if (jobs.usable(table) && server.offlineScn == Long.MAX_VALUE) {
            session.tables.add(table);
            session.attempt(() -> statement.accept(session, table));
        }
    }

    private List<LiveTable> changingHeaps() {
        return server.heaps.stream()
                .filter(table -> !table.equals(server.tables.get(1)))
                .toList();
    }

    private LiveTable arrayTable() {
        return server.tables.stream()
                .filter(table -> table.store instanceof KeyedRows)
                .findFirst()
                .orElse(server.tables.get(0));
    }

    /** Any but STILL. Most often it is one that had to be asked for, or else ORDERS. */
    private LiveTable busyTable() {
        if (server.tables.size() > server.heaps.size() && random.nextInt(8) > 0) {
            return server.tables.get(random.nextInt(server.heaps.size(), server.tables.size()));
        }
        return server.tables.get(random.nextBoolean() ? 0 : random.nextInt(2, server.tables.size()));
    }

    private void background() {
        int chance = random.nextInt(100);
        LiveTable table = busyTable();
        if (chance < 8 && table.exists() && !table.store.blocks().isEmpty()) {
            instance().read(Scenario.pick(random, table.store.blocks()));
        } else if (chance == 8 && scenario.has(Activity.UNDO_REUSE)) {
            Instance instance = instance();
            UndoSegment segment = Scenario.pick(random, instance.own());
            useUpUndo(instance, segment, random.nextInt(3) == 0 ? 200 : scenario.systemBlockSize / 2);
        } else if (chance > 94 && scenario.has(Activity.STATISTICS)) {
            boolean inRoot = random.nextBoolean();
            Session login = new Session(Scenario.pick(random, (inRoot ? server.root : server.home).instances)
                    .begin());
            login.attempt(() -> (inRoot ? rootDictionary : dictionary).logIn(login.transaction));
            login.commit(() -> {});
        }
    }

    private void markSlot(Transaction transaction) {
        Xid xid = transaction.xid();
        UndoSegment segment = transaction.instance().all().get(xid.segment());
        if (segment != null && !xid.equals(Xid.NONE)) {
            byte[] field = server.dialect
                    .field(12)
                    .u16(0, xid.slot())
                    .u32(4, xid.wrap())
                    .array();
            int code = Scenario.pick(random, List.of(8, 12, 18, 25, 30, 31, 32, 33, 34, 35));
            transaction
                    .instance()
                    .journal()
                    .log(Target.undoHeader(segment.header(), segment.number()).change(5, code, bytes -> {}, field));
        }
    }

    private void useUpUndo(Instance instance, UndoSegment segment, int mostBytes) {
        for (int left = random.nextInt(15, 45); left > 0; left--) {
            Transaction transaction = instance.begin(segment);
            transaction.workElsewhere(random.nextInt(8, mostBytes));
            transaction.commit();
        }
    }

    private Instance instance() {
        return Scenario.pick(random, server.home.instances);
    }
}
