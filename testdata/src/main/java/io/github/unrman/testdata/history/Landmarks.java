package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.CachedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Draws the SCNs of a history at which readers go wrong: those around DDL, growth and commits. */
public final class Landmarks {
    private static final int DATA_BLOCK = 0x06;

    private final History history;
    private final List<List<Long>> kinds;

    public Landmarks(History history) {
        this.history = history;
        TreeSet<Long> ddl = new TreeSet<>();
        TreeSet<Long> dictionary = new TreeSet<>();
        TreeSet<Long> growth = new TreeSet<>();
        TreeSet<Long> commits = new TreeSet<>();
        for (TableModel table : history.tables()) {
            table.changes().forEach(change -> commits.add(change.commitScn()));
            for (long scn = history.firstScn() + 1; scn <= history.lastScn(); scn++) {
                if (table.dataObjectIdAt(scn) != table.dataObjectIdAt(scn - 1)
                        || table.columnsAt(scn).size()
                                != table.columnsAt(scn - 1).size()
                        || scn == table.dropScn()) {
                    ddl.add(scn);
                }
            }
        }
        List<CachedFile> files = new ArrayList<>();
        history.server.tenants().forEach(tenant -> files.addAll(tenant.files));
        for (CachedFile file : files) {
            String tablespace = file.datafile().tablespace();
            for (Block block : file.cached()) {
                List<Long> scns = block.changeScns();
                if (tablespace.equals("SYSTEM")) {
                    dictionary.addAll(scns);
                } else if (!Tenant.isUndoTablespace(tablespace)) {
                    // A data block's first change may be its format.
                    boolean holdsRows = block.bytes().u8(0) == DATA_BLOCK;
                    growth.addAll(holdsRows ? scns.stream().limit(1).toList() : scns);
                }
            }
        }
        kinds = Stream.of(ddl, dictionary, growth, commits)
                .filter(kind -> !kind.isEmpty())
                .map(List::copyOf)
                .toList();
    }

    /** Mostly an SCN at or beside a landmark, and now and then any. */
    public long draw(SplittableRandom random) {
        if (random.nextInt(6) == 0) {
            return random.nextLong(history.firstScn(), history.lastScn() + 1);
        }
        int reach = random.nextInt(3) == 0 ? 12 : 2;
        return within(Scenario.pick(random, Scenario.pick(random, kinds)) + random.nextInt(-reach, reach + 1));
    }

    /** The nearest SCN that the history has. */
    public long within(long scn) {
        return Math.max(history.firstScn(), Math.min(history.lastScn(), scn));
    }
}
