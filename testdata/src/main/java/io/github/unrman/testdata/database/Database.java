package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Moment;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A database to write as datafiles. The same description always gives the same bytes.
 *
 * <pre>{@code
 * Database db = new Database("ORCL");
 * Table orders = db.table("SALES.ORDERS", "ID NUMBER(10), NOTE VARCHAR2(20)").row(1, "first").row(2, null);
 * WrittenDatabase monday = db.write(folder);
 * orders.row(3, "third");
 * WrittenDatabase tuesday = db.writeAfter(monday, otherFolder);
 * }</pre>
 *
 * By default it is a cleanly closed, little-endian 18c non-CDB in AL32UTF8, with its tables in USERS (8K, ASSM). Its
 * dictionary is worn, and has commits that only the automatic undo in UNDOTBS1 shows.
 */
public final class Database {
    static final LocalDateTime CREATED = LocalDateTime.of(2018, 3, 12, 9, 30, 5);

    final String name;
    final List<Container> containers = new ArrayList<>();
    long dbid = 1_493_344_323L;
    Release release = Release.V18C;
    ByteOrder byteOrder = ByteOrder.LITTLE_ENDIAN;
    Moment checkpoint = new Moment(2_267_707, LocalDateTime.of(2026, 3, 2, 1, 15, 0));
    Moment resetlogs = new Moment(1, CREATED);
    boolean open;
    boolean automaticUndo = true;
    boolean multitenant;
    long seed;
    private final Map<Guess, Boolean> guesses = new EnumMap<>(Guess.class);
    private int lastFileNumber;
    private int lastContainerId = 2;

    public Database(String name) {
        if (name.length() > 8) {
            throw new IllegalArgumentException("a database name has at most 8 characters: " + name);
        }
        this.name = name;
        containers.add(new Container(this, "CDB$ROOT", 1));
    }

    public Database dbid(long value) {
        dbid = value;
        return this;
    }

    public Database release(Release value) {
        release = value;
        return this;
    }

    public Database byteOrder(ByteOrder value) {
        byteOrder = value;
        return this;
    }

    /** Sets the root's character set, which PDBs made afterwards start with. */
    public Database charset(String oracleName) {
        root().charset(oracleName);
        return this;
    }

    public Database nationalCharset(String oracleName) {
        root().nationalCharset(oracleName);
        return this;
    }

    public Database timeZone(String zone) {
        root().timeZone(zone);
        return this;
    }

    public Database checkpoint(long scn, LocalDateTime time) {
        checkpoint = new Moment(scn, time);
        return this;
    }

    /** Starts a new incarnation. */
    public Database resetlogs(long scn, LocalDateTime time) {
        resetlogs = new Moment(scn, time);
        return this;
    }

    /** Marks the files as open for writing, as in a copy of a running database. */
    public Database open() {
        open = true;
        return this;
    }

    /** Leaves out the undo tablespace that each container otherwise gets, and the commits that only it shows. */
    public Database withoutUndo() {
        automaticUndo = false;
        return this;
    }

    /** Varies the litter, the dictionary's object numbers and addresses, and each {@link Guess}. */
    public Database seed(long value) {
        seed = value;
        return this;
    }

    public Database guess(Guess guess, boolean holds) {
        guesses.put(guess, holds);
        return this;
    }

    /** The root of a CDB, or the whole of any other database. */
    public Container root() {
        return containers.get(0);
    }

    public List<Container> containers() {
        return List.copyOf(containers);
    }

    /** Adds a PDB, which makes this a CDB. PDBs that declare the same things in turn get equal object ids. */
    public Container pdb(String pdbName) {
        multitenant = true;
        Container pdb = new Container(this, pdbName, ++lastContainerId);
        pdb.encoder = root().encoder;
        containers.add(pdb);
        return pdb;
    }

    /** Leaves the PDB out of later generations. */
    public void drop(Container pdb) {
        containers.remove(pdb);
    }

    /** See {@link Container#tablespace}. */
    public Tablespace tablespace(String tablespaceName) {
        return root().tablespace(tablespaceName);
    }

    /** See {@link Container#table}. */
    public Table table(String qualifiedName, String columns) {
        return root().table(qualifiedName, columns);
    }

    /** See {@link Container#cluster}. */
    public Cluster cluster(String qualifiedName, String keyColumns) {
        return root().cluster(qualifiedName, keyColumns);
    }

    /** Writes the datafiles into the folder, which is made if need be. */
    public WrittenDatabase write(Path folder) {
        return WrittenDatabase.write(this, folder, null);
    }

    /**
     * Writes the database as it now stands as a later state of {@code earlier}. Blocks that have not changed keep
     * their bytes, and the others get SCNs above the earlier checkpoint. A checkpoint that has not been moved past
     * the earlier one moves on by a day.
     */
    public WrittenDatabase writeAfter(WrittenDatabase earlier, Path folder) {
        Moment before = earlier.checkpoint();
        if (checkpoint.scn() <= before.scn()) {
            checkpoint(before.scn() + 50_000, before.time().plusDays(1));
        }
        return WrittenDatabase.write(this, folder, earlier);
    }

    boolean holds(Guess guess) {
        return guesses.getOrDefault(
                guess, new SplittableRandom(seed * 31 + guess.name().hashCode()).nextBoolean());
    }

    int newFileNumber() {
        return ++lastFileNumber;
    }
}
