package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.tde.ColumnEncryption;
import io.github.unrman.testdata.tde.MasterKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A table. By default it is a heap in USERS, with the usual litter. */
public final class Table extends TablePart<Table> {
    /** In a row, stands for an added column that was never set, where a later one was. */
    public static final Object UNSET = new Object();

    final ObjectName name;
    final List<Column> columns;
    final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    List<String> keyColumns = List.of();
    final List<Consumer<RuleRows>> rules = new ArrayList<>();
    Litter litter = Litter.USUAL;
    ColumnEncryption encryption = new ColumnEncryption(MasterKey.of(0), 3, 1, "SHA-1", 0);

    @Nullable
    Cluster cluster;

    int tableNumber;
    boolean indexOrganized;

    @Nullable
    String lastIndexColumn;

    @Nullable
    Tablespace lobTablespace;

    Table(Container container, ObjectName name, List<Column> columns, int objectId) {
        super(container, objectId);
        this.name = name;
        this.columns = new ArrayList<>(columns);
    }

    public Table with(Trait... more) {
        traits.addAll(List.of(more));
        return this;
    }

    /** For the columns that are declared with ENCRYPT. */
    public Table encryption(ColumnEncryption value) {
        encryption = value;
        return this;
    }

    boolean hasEncryptedColumns() {
        return columns.stream().anyMatch(column -> column.is(Column.Option.ENCRYPT));
    }

    public Table litter(Litter value) {
        litter = value;
        return this;
    }

    /** The rows of a user's cluster are held in memory until all its tables are written. */
    public Table inCluster(Cluster value, String... keyColumnNames) {
        cluster = value;
        tableNumber = ++value.lastTableNumber;
        keyColumns = List.of(keyColumnNames);
        return this;
    }

    /** Its rows must be added in the order of their keys' stored bytes. */
    public Table indexOrganized(String... primaryKey) {
        indexOrganized = true;
        keyColumns = List.of(primaryKey);
        return this;
    }

    /** Puts the columns after this one, of an index-organized table, in an overflow segment. */
    public Table overflowAfter(String column) {
        lastIndexColumn = column;
        return this;
    }

    public Table lobsIn(Tablespace value) {
        lobTablespace = value;
        return this;
    }

    /**
     * Adds a column as ALTER TABLE does, with its default only in the dictionary. A row that is too short to have a
     * value for it is from before, and means the default. A null in a row is a real NULL, unless it is NOT NULL.
     */
    public Table addColumn(String column, @Nullable Object defaultValue) {
        Column added = Column.parse(column).addedWith(defaultValue);
        if (defaultValue != null && !added.is(Column.Option.NOT_NULL) && container.database.release == Release.V11_2) {
            throw new IllegalArgumentException("11.2 rewrites every row to add a nullable column with a default");
        }
        columns.add(added);
        return this;
    }

    /** Like the other rules, it is in the dictionary only: no row is checked, and its index has no segment. */
    public Table primaryKey(String constraint, String... columnNames) {
        return rule(rows -> rows.key(RuleRows.PRIMARY_KEY, constraint, List.of(columnNames)));
    }

    public Table unique(String constraint, String... columnNames) {
        return rule(rows -> rows.key(RuleRows.UNIQUE, constraint, List.of(columnNames)));
    }

    public Table check(String constraint, String condition) {
        return rule(rows -> rows.check(constraint, condition));
    }

    /** Points to the key of this name. */
    public Table foreignKey(String constraint, Table parent, String parentKey, String... columnNames) {
        return rule(rows -> rows.foreignKey(constraint, parent, parentKey, List.of(columnNames)));
    }

    public Table index(String index, String... columnNames) {
        return rule(rows -> rows.index(index, 0, List.of(columnNames)));
    }

    /** On a column, or with null on the table. */
    public Table comment(@Nullable String column, String text) {
        return rule(rows -> rows.comment(column, text));
    }

    /** Takes Oracle's number for the privilege, such as 9 for SELECT. With no column it is on the whole table. */
    public Table grant(int privilege, @Nullable String column, String grantee) {
        container.addUser(grantee);
        return rule(rows -> rows.grant(privilege, column, grantee));
    }

    private Table rule(Consumer<RuleRows> rule) {
        rules.add(rule);
        return this;
    }

    /** Adds a partition. Then only partitions hold rows. */
    public Partition partition(String partitionName) {
        return new Partition(this, partitionName);
    }

    @Override
    Table self() {
        return this;
    }

    @Override
    Tablespace defaultTablespace() {
        return cluster == null ? container.tablespace("USERS") : cluster.tablespace;
    }

    /** The table itself, or its partitions, or their subpartitions. */
    List<TablePart<?>> storedParts() {
        List<TablePart<?>> parts = new ArrayList<>();
        for (Partition partition : partitions) {
            parts.addAll(partition.partitions.isEmpty() ? List.of(partition) : partition.partitions);
        }
        return parts.isEmpty() ? List.of(this) : parts;
    }

    List<LobColumn> lobColumns(TableLayout layout) {
        List<LobColumn> lobs = new ArrayList<>();
        for (TableLayout.Entry entry : layout.entries) {
            if (entry.column().type().storedAsLob() && entry.value() >= 0) {
                // A hidden LOB goes by the name of the XMLTYPE column before it.
                TableLayout.Entry named =
                        entry.hiddenProperty() == 0 ? entry : layout.entries.get(entry.internal() - 2);
                lobs.add(new LobColumn(this, named.column().name(), entry));
            }
        }
        return lobs;
    }

    long bits(ToLongFunction<Trait> field) {
        return traits.stream().mapToLong(field).reduce(0, (a, b) -> a | b);
    }
}
