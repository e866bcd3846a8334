package io.github.unrman.testdata.history;

import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.CachedFile;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.heap.Instance;
import io.github.unrman.testdata.history.heap.Transaction;
import io.github.unrman.testdata.history.space.FileSpace;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.history.undo.UndoSegment;
import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.Moment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** One container of the running database: its files, its segments and the instances that work in it. */
final class Tenant {
    private static final int ROLLBACK_HEADER_BLOCK = 128;
    static final String SPARE = "SPARE";

    private static final int ONLINE = 3;
    private static final String UNDO_TABLESPACE = "UNDOTBS";

    final List<CachedFile> files = new ArrayList<>();
    final List<Instance> instances = new ArrayList<>();
    final Map<Integer, UndoSegment> undoSegments = new TreeMap<>();

    private final Container container;
    private final WrittenDatabase written;
    private final List<Journal> journals;
    private final Map<String, FileSpace> tablespaces = new HashMap<>();
    private final Map<Block, HeapSpace> segments = new HashMap<>();

    /** {@code journals} has one for each thread. */
    Tenant(Container container, WrittenDatabase written, List<Journal> journals) {
        this.container = container;
        this.written = written;
        this.journals = journals;
        List<Path> paths = written.paths(container);
        for (Datafile file : written.datafiles()) {
            if (paths.contains(file.path())) {
                files.add(new CachedFile(file, journals.get(0).containerId()));
            }
        }
    }

    static String undoTablespace(int thread) {
        return UNDO_TABLESPACE + thread;
    }

    static boolean isUndoTablespace(String name) {
        return name.startsWith(UNDO_TABLESPACE);
    }

    /** Makes undo segments for each instance, and lists them in undo$. */
    void createUndo(Scenario scenario, int bigfileNumber, SplittableRandom random) {
        boolean reuse = scenario.has(Activity.UNDO_REUSE);
        for (Journal journal : journals) {
            FileSpace space = tablespace(undoTablespace(journal.thread()));
            List<UndoSegment> own = new ArrayList<>();
            for (int i = 1; i <= 2 + Math.floorMod(scenario.seed, 2); i++) {
                own.add(UndoSegment.create(journal, 10 * (journal.thread() - 1) + i, space, reuse, random));
            }
            own.forEach(segment -> undoSegments.put(segment.number(), segment));
            instances.add(new Instance(journal, own, undoSegments, scenario.has(Activity.DELAYED_CLEANOUT), random));
        }
        List<UndoSegment> automatic = List.copyOf(undoSegments.values());
        if (journals.get(0).containerId() <= 1) {
            FileSpace system = tablespace("SYSTEM");
            undoSegments.put(0, new UndoSegment(0, system, system.files().get(0).block(ROLLBACK_HEADER_BLOCK), reuse));
        }
        Transaction transaction = beginSystemWork();
        for (UndoSegment segment : automatic) {
            Datafile file = segment.header().file().datafile();
            int fileNumber = file.bigfile() ? bigfileNumber : file.relativeNumber();
            String name = "_SYSSMU" + segment.number() + "_" + random.nextInt(Integer.MAX_VALUE) + "$";
            List<Object> row = List.of(
                    segment.number(),
                    name,
                    1,
                    fileNumber,
                    segment.header().number(),
                    0,
                    0,
                    700,
                    130,
                    0,
                    ONLINE,
                    file.tablespaceNumber());
            dictionary("undo$", 0, 0).insert(transaction, Cells.row(row));
        }
        transaction.commit();
    }

    void shareUndoOf(Tenant root) {
        for (int i = 0; i < journals.size(); i++) {
            Instance shared = root.instances.get(i);
            instances.add(new Instance(
                    journals.get(i), shared.own(), shared.all(), shared.delaysCleanout(), shared.random()));
        }
    }

    /** Gives a tablespace the file of {@link #SPARE}, which is empty, as one that is created now. */
    Datafile addFile(FileSpace space, Moment now) {
        Datafile spare = tablespace(SPARE).files().get(0).datafile();
        Datafile first = space.files().get(0).datafile();
        Datafile added = new Datafile(
                spare.path(),
                spare.format(),
                spare.database(),
                spare.number(),
                spare.relativeNumber(),
                first.tablespaceNumber(),
                first.tablespace(),
                0,
                now,
                now,
                true);
        space.add(new CachedFile(added, journals.get(0).containerId()));
        return added;
    }

    /** A transaction in the SYSTEM rollback segment, unless this is a PDB. */
    Transaction beginSystemWork() {
        UndoSegment system = undoSegments.get(0);
        return system == null ? instances.get(0).begin() : instances.get(0).begin(system);
    }

    Heap dictionary(String table, int numberInCluster, int keyColumns) {
        return heap(written.dictionary(container, table), numberInCluster, keyColumns);
    }

    Heap heap(WrittenSegment segment, int numberInCluster, int keyColumns) {
        FileSpace space = tablespace(segment.header().file().tablespace());
        HeapSpace heapSpace = segments.computeIfAbsent(
                space.block(segment.header().address()), header -> HeapSpace.open(space, header.address()));
        return new Heap(journals.get(0).dialect(), heapSpace, segment.objectId(), numberInCluster, keyColumns);
    }

    /** A heap of any length, which cannot find room for a row by itself. */
    Heap heapOfFixedSize(WrittenSegment segment) {
        FileSpace space = tablespace(segment.header().file().tablespace());
        HeapSpace heapSpace = HeapSpace.withoutBlocks(space, segment.header().address());
        return new Heap(journals.get(0).dialect(), heapSpace, segment.objectId(), 0, 0);
    }

    private FileSpace tablespace(String name) {
        return tablespaces.computeIfAbsent(
                name,
                key -> new FileSpace(files.stream()
                        .filter(file -> file.datafile().tablespace().equals(name))
                        .toList()));
    }
}
