package io.github.unrman.testdata.history;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Guess;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.cache.Clock;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.RedoRecord;
import io.github.unrman.testdata.history.change.ArrayLayout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.storage.Datafile;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A database that has been written and opened. */
final class Server {
    private static final String PDB = "PDB1";
    private static final int PDB_ID = 3;
    private static final int PDB_UID = 0x5295F656;

    final SplittableRandom random;
    final Dialect dialect;
    final Clock clock;
    final List<RedoRecord> records = new ArrayList<>();
    final Values values;
    final WrittenDatabase written;
    final Tenant root;
    /** Where the tables are: the root or the PDB. */
    final Tenant home;

    final List<LiveTable> tables;

    /** The first of the tables, on which DDL and statistics jobs work. */
    final List<LiveTable> heaps;

    /** When USERS went offline. A rollback after that does not reach its files. */
    long offlineScn = Long.MAX_VALUE;

    /** {@code more} declares tables beside the usual ones. */
    Server(Scenario scenario, Path folder, Consumer<Container> more) {
        random = new SplittableRandom(~scenario.seed);
        values = new Values(random, scenario.blockSize, scenario.has(Activity.LONG_LOBS));
        boolean everyPieceIsMember = random.nextBoolean();
        boolean bigfileZero = random.nextBoolean();
        Database database = new Database("HIST")
                .withoutUndo()
                .seed(scenario.seed)
                .release(scenario.release)
                .byteOrder(scenario.byteOrder)
                .checkpoint(scenario.startScn, LocalDateTime.of(2026, 3, 2, 23, 59, 30))
                .guess(Guess.EVERY_PIECE_IS_MEMBER, everyPieceIsMember)
                .guess(Guess.BIGFILE_NUMBER_ZERO, bigfileZero);
        boolean plugged = scenario.tenancy != Tenancy.NON_CDB;
        Container container = declareContainers(scenario, database);
        declareUsers(scenario, container.tablespace("USERS"));
        if (scenario.has(Activity.ADDED_FILE)) {
            container.tablespace(Tenant.SPARE).blockSize(scenario.blockSize).uniformExtents(8);
        }
        Schema schema = new Schema(scenario, container, values, random);
        more.accept(container);
        written = database.write(folder);

        BlockFormat format = written.datafiles().get(0).format();
        dialect = new Dialect(
                new RowFormat(format, 0, false, everyPieceIsMember),
                format.wideScn() || random.nextBoolean(),
                ArrayLayout.any(random.nextLong()),
                scenario.supplementalLogging,
                random.nextBoolean(),
                format.wideScn() && scenario.startScn >>> 32 != 0 && random.nextBoolean());
        clock = new Clock(written.checkpoint(), random);
        int bigfileNumber = bigfileZero ? 0 : Datafile.BIGFILE;
        root = new Tenant(database.root(), written, journals(scenario, plugged ? 1 : 0, plugged ? 1 : 0));
        root.createUndo(scenario, bigfileNumber, random);
        home = plugged ? new Tenant(container, written, journals(scenario, PDB_ID, PDB_UID)) : root;
        if (scenario.tenancy == Tenancy.LOCAL_UNDO) {
            home.createUndo(scenario, bigfileNumber, random);
        } else if (plugged) {
            home.shareUndoOf(root);
        }
        tables = schema.open(written, home, plugged ? PDB + "." : "");
        heaps = tables.stream().filter(LiveTable::isHeap).toList();
    }

    /** An SCN at which nothing happens. */
    long idleScn() {
        return clock.atOneScn(() -> {});
    }

    List<Tenant> tenants() {
        return Stream.of(root, home).distinct().toList();
    }

    private List<Journal> journals(Scenario scenario, int containerId, int uid) {
        return IntStream.rangeClosed(1, scenario.threads)
                .mapToObj(thread ->
                        new Journal(dialect, clock, records, thread, containerId, uid, scenario.lostWriteProtection))
                .toList();
    }

    private static Container declareContainers(Scenario scenario, Database database) {
        declareSystem(scenario, database.root(), scenario.threads);
        if (scenario.tenancy == Tenancy.NON_CDB) {
            return database.root();
        }
        boolean local = scenario.tenancy == Tenancy.LOCAL_UNDO;
        if (local) {
            database.root().dictionaryRow("props$", Map.of("name", "LOCAL_UNDO_ENABLED", "value$", "TRUE"));
        }
        Container pdb = database.pdb(PDB);
        declareSystem(scenario, pdb, local ? scenario.threads : 0);
        return pdb;
    }

    private static void declareSystem(Scenario scenario, Container container, int undoTablespaces) {
        for (int i = 0; i <= undoTablespaces; i++) {
            Tablespace tablespace = i == 0
                    ? container.tablespace("SYSTEM")
                    : container.tablespace(Tenant.undoTablespace(i)).undo();
            tablespace.blockSize(scenario.systemBlockSize);
            if (scenario.bigfile) {
                tablespace.bigfile();
            }
        }
    }

    private void declareUsers(Scenario scenario, Tablespace users) {
        users.blockSize(scenario.blockSize).uniformExtents(8);
        if (scenario.freelists) {
            users.freelists();
        }
        if (scenario.bigfile) {
            users.bigfile();
        } else if (random.nextBoolean()) {
            users.addFile();
        }
    }
}
