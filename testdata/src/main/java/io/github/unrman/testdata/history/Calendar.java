package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.heap.Partitions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The maintenance of a history, each piece at a step chosen beforehand. */
final class Calendar {
    private final Scenario scenario;
    private final Server server;
    private final Jobs jobs;
    private final SplittableRandom random;
    private final Map<Integer, List<Runnable>> events = new HashMap<>();

    Calendar(Scenario scenario, Server server, Jobs jobs, Maintenance maintenance) {
        this.scenario = scenario;
        this.server = server;
        this.jobs = jobs;
        random = server.random;
        LiveTable orders = server.tables.get(0);
        for (int i = 0; i < 2; i++) {
            boolean commits = i == 0 || !scenario.has(Activity.ROLLBACKS) || random.nextBoolean();
            plan(
                    Activity.DIRECT_LOADS,
                    5,
                    75,
                    orders,
                    session -> jobs.add(maintenance.load(session, orders, true, commits), random.nextInt(5)));
            plan(
                    Activity.ADDED_COLUMNS,
                    5,
                    75,
                    orders,
                    session -> jobs.add(maintenance.addColumn(session, orders, true), 1));
        }
        LiveTable altered = Scenario.pick(random, server.heaps);
        plan(Activity.OPEN_DDL, 5, 75, altered, session -> jobs.add(maintenance.addColumn(session, altered, false), 4));
        plan(
                Activity.OPEN_DDL,
                90,
                95,
                altered,
                session -> jobs.add(maintenance.addColumn(session, altered, false), Jobs.FOR_EVER));
        plan(Activity.TRUNCATE, 40, 60, orders, session -> maintenance.truncate(session, orders));
        server.tables.stream()
                .filter(table -> table.store instanceof Partitions)
                .forEach(table -> plan(
                        Activity.TRUNCATE_PARTITION,
                        40,
                        60,
                        table,
                        session -> maintenance.truncatePartition(session, table)));
        plan(Activity.OFFLINE, 70, 80, server.tables.get(1), session -> maintenance.takeOffline(session, orders));
        plan(Activity.ADDED_FILE, 50, 51, orders, session -> maintenance.addFile(session, orders));
        LiveTable still = server.tables.get(1);
        plan(Activity.CREATE, 50, 51, still, session -> maintenance.createLike(session, still));
        plan(Activity.DISABLED_KEY, 50, 51, orders, session -> maintenance.disableKey(session, orders));
        plan(Activity.DROP, 80, 81, orders, session -> maintenance.drop(session, orders, scenario.has(Activity.PURGE)));
        plan(
                Activity.NOLOGGING,
                60,
                75,
                orders,
                session -> jobs.add(maintenance.load(session, orders, false, true), 1));
        plan(
                Activity.UNKNOWN_OPERATION,
                60,
                75,
                orders,
                session -> maintenance.unknownOperation(
                        session.transaction.instance().journal(), orders));
        plan(Activity.RENAMES, 25, 26, orders, session -> jobs.add(maintenance.rename(session, orders, "FORMER"), 4));
        plan(Activity.RENAMES, 50, 51, still, session -> {
            jobs.clear(orders);
            jobs.add(maintenance.rename(session, still, "ORDERS"), 4);
        });
        plan(
                Activity.OPEN_PURGE,
                50,
                51,
                still,
                session -> jobs.add(maintenance.beginPurge(session, still, orders), Jobs.FOR_EVER));
        plan(Activity.LATE_COMPACTION, 85, 86, still, session -> maintenance.compactObjectBlock(session, still));
    }

    void runDue(int step) {
        events.getOrDefault(step, List.of()).forEach(Runnable::run);
    }

    private void plan(Activity activity, int fromPercent, int toPercent, LiveTable table, Consumer<Session> work) {
        if (scenario.has(activity)) {
            int step = scenario.steps * random.nextInt(fromPercent, toPercent) / 100;
            planAt(step, table, work);
        }
    }

    /** Work that finds a dictionary block locked or full is taken back, and tried again. */
    private void planAt(int step, LiveTable table, Consumer<Session> work) {
        events.computeIfAbsent(step, key -> new ArrayList<>()).add(() -> {
            if (table.exists()) {
                jobs.clear(table);
                Session session =
                        new Session(Scenario.pick(random, server.home.instances).begin());
                if (!session.attempt(() -> work.accept(session))) {
                    session.rollBack();
                    planAt(step + 1, table, work);
                }
            }
        });
    }
}
