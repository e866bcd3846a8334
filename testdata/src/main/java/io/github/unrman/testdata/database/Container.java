package io.github.unrman.testdata.database;

import io.github.unrman.testdata.value.OracleCharset;
import io.github.unrman.testdata.value.ValueEncoder;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A non-CDB, the root of a CDB, or a PDB: tablespaces and tables under one dictionary. */
public final class Container {
    /** In every user's row of the dictionary. No report about a backup may show it. */
    public static final String PASSWORD_HASH = "S:8F2D65FB5547B71C8DA3760F10960428CD307B1C6271691FC55C1F56554A";

    /** Above the numbers of the dictionary's tables. */
    private static final int FIRST_SYSTEM_HELPER = 3000;

    record DictionaryRow(String table, Map<String, ?> values) {}

    record Amendment(String table, Map<String, ?> where, Map<String, ?> values) {}

    final Database database;
    final String name;
    final int id;
    final Map<String, Tablespace> tablespaces = new LinkedHashMap<>();
    final Map<String, Integer> users = new LinkedHashMap<>(Map.of("SYS", 0));
    final List<Cluster> clusters = new ArrayList<>();
    final List<Table> tables = new ArrayList<>();
    final List<DictionaryRow> dictionaryRows = new ArrayList<>();
    final List<Amendment> amendments = new ArrayList<>();
    ValueEncoder encoder = new ValueEncoder(OracleCharset.AL32UTF8, OracleCharset.AL16UTF16, ZoneOffset.UTC);
    String timeZone = "+00:00";
    final List<Consumer<Dictionary>> otherObjects = new ArrayList<>();
    boolean upgraded;
    boolean headerHasRootAddress = true;
    int oracleTables = 6;

    @Nullable
    Tablespace automaticUndo;

    @Nullable
    Container original;

    private final Map<String, Integer> helperObjects = new HashMap<>();
    private final Map<String, Integer> constraints = new HashMap<>();
    private int lastObjectId = 80_000;
    private int nextSystemHelper = FIRST_SYSTEM_HELPER;

    Container(Database database, String name, int id) {
        this.database = database;
        this.name = name;
        this.id = id;
        tablespaces.put("SYSTEM", new Tablespace(this, "SYSTEM", 0).freelists());
    }

    /** Takes Oracle's name for it, such as WE8MSWIN1252. */
    public Container charset(String oracleName) {
        encoder = new ValueEncoder(OracleCharset.named(oracleName), encoder.nationalCharset(), encoder.timeZone());
        return this;
    }

    /** AL16UTF16 or UTF8. */
    public Container nationalCharset(String oracleName) {
        encoder = new ValueEncoder(encoder.charset(), OracleCharset.named(oracleName), encoder.timeZone());
        return this;
    }

    /** An offset such as -05:00, or a region. */
    public Container timeZone(String zone) {
        timeZone = zone;
        encoder = new ValueEncoder(encoder.charset(), encoder.nationalCharset(), ZoneId.of(zone));
        return this;
    }

    /** Moves obj$ and user$ to other addresses and data object numbers than a new database has. */
    public Container upgraded() {
        upgraded = true;
        return this;
    }

    /** Leaves the address of bootstrap$ out of the SYSTEM file's header. */
    public Container withoutRootAddress() {
        headerHasRootAddress = false;
        return this;
    }

    /**
     * Adds what years of work leave: so many tables of Oracle's own, automatic undo, and dictionary rows whose commits
     * only that undo shows. See {@link LivedIn#uncleaned} for the same in other tables.
     */
    public Container livedIn(int tableCount) {
        oracleTables = tableCount;
        automaticUndo = tablespace("UNDOTBS1").undo();
        return this;
    }

    /** Gives this PDB's files the relative numbers of the original's. Declare the same tables in both. */
    public Container clonedFrom(Container pdb) {
        original = pdb;
        return this;
    }

    /** The tablespace of this name, which is made if it is new. SYSTEM always exists. */
    public Tablespace tablespace(String tablespaceName) {
        return tablespaces.computeIfAbsent(tablespaceName, key -> new Tablespace(this, key, 3 + tablespaces.size()));
    }

    /**
     * Adds a table named OWNER.NAME, in exactly that letter case. Columns are written as in DDL, with NOT NULL,
     * DEFAULT, INVISIBLE, ENCRYPT, {@code AS (expression)} and {@code GENERATED ALWAYS AS IDENTITY}, and also UNUSED.
     *
     * <p>CLOB, NCLOB, BLOB and XMLTYPE are BASICFILE; JSON, VECTOR and 32K strings are SECUREFILE. Each takes either
     * word, DISABLE STORAGE IN ROW, {@code CHUNK 4 BLOCKS}, LITTLE ENDIAN (for UTF-16 text) and WITH HOLES (for chunks
     * of zeros). There are also COMPRESS, DEDUPLICATE, WITH HEADER BLOCKS and BINARY XML, which takes values from
     * {@link XmlTokens}.
     */
    public Table table(String qualifiedName, String columns) {
        Table table = new Table(this, ObjectName.parse(qualifiedName), Column.parseAll(columns), newObjectId());
        addUser(table.name.owner());
        tables.add(table);
        return table;
    }

    /** Adds a cluster, for {@link Table#inCluster}. */
    public Cluster cluster(String qualifiedName, String keyColumns) {
        Cluster cluster = new Cluster(ObjectName.parse(qualifiedName), keyColumns, newObjectId(), tablespace("USERS"));
        addUser(cluster.name.owner());
        clusters.add(cluster);
        return cluster;
    }

    /** Starts a view, sequence, synonym or piece of PL/SQL. */
    public OtherObject object(String qualifiedName) {
        return new OtherObject(this, ObjectName.parse(qualifiedName));
    }

    /** Leaves the table out of later generations. Its blocks stay where they were. */
    public void purge(Table table) {
        tables.remove(table);
    }

    /** Adds a row to a dictionary table such as "undo$". Columns are named in lower case; the rest are NULL. */
    public Container dictionaryRow(String table, Map<String, ?> values) {
        dictionaryRows.add(new DictionaryRow(table, values));
        return this;
    }

    /** Changes the rows of a dictionary table that have some values, in whatever way: the result need not make sense. */
    public Container amend(String table, Map<String, ?> where, Map<String, ?> values) {
        amendments.add(new Amendment(table, where, values));
        return this;
    }

    /** Called last, so that the files that a test declares keep the first numbers. */
    void addDefaultUndo() {
        if (database.automaticUndo && tablespaces.values().stream().noneMatch(tablespace -> tablespace.undo)) {
            livedIn(oracleTables);
        }
    }

    int newObjectId() {
        return ++lastObjectId;
    }

    /** The number of an object that serves another, such as a LOB index. It is the same in every generation. */
    int helperObjectId(int served, String role) {
        return helperObjects.computeIfAbsent(
                served + role, key -> served < FIRST_SYSTEM_HELPER ? nextSystemHelper++ : newObjectId());
    }

    int constraintId(Table table, String constraint) {
        return constraints.computeIfAbsent(table.objectId + "." + constraint, key -> 8000 + constraints.size());
    }

    int userId(String owner) {
        return owner.equals("PUBLIC") ? 1 : Objects.requireNonNull(users.get(owner));
    }

    void addUser(String owner) {
        if (!owner.equals("PUBLIC")) {
            users.putIfAbsent(owner, 104 + users.size());
        }
    }
}
