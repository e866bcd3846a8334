package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a table's constraints, indexes, comments, grants, identity and partitioning in the dictionary. */
final class RuleRows {
    static final int PRIMARY_KEY = 2;
    static final int UNIQUE = 3;
    private static final int CHECK = 1;
    private static final int FOREIGN_KEY = 4;
    private static final int NOT_NULL = 7;
    private static final int VALIDATED = 0x04;
    private static final int GENERATED_NAME = 0x08;
    private static final int UNIQUE_AND_MADE_BY_KEY = 0x1001;
    private static final int NO_SEGMENT = 0x4000000;
    private static final int RANGE = 1;

    private final Dictionary dictionary;
    private final Table table;
    private final TableLayout layout;
    private int grants;

    RuleRows(Dictionary dictionary, Table table, TableLayout layout) {
        this.dictionary = dictionary;
        this.table = table;
        this.layout = layout;
    }

    void write(StoredObject stored) {
        for (TableLayout.Entry entry : layout.entries) {
            String column = entry.column().name();
            if (entry.column().is(Option.NOT_NULL)
                    && entry.hiddenProperty() == 0
                    && !entry.column().is(Option.UNUSED)) {
                constraint(NOT_NULL, "SYS_C_" + column, List.of(column))
                        .set("condition", '"' + column + "\" IS NOT NULL")
                        .insert();
            }
            if (entry.column().is(Option.GENERATED_ALWAYS_AS_IDENTITY)) {
                identity(entry);
            }
        }
        if (table.indexOrganized) {
            int index = stored.helper(StoredObject.Kind.INDEX, PartWriter.INDEX).id(table);
            constraint(PRIMARY_KEY, "SYS_IOT_TOP_" + table.objectId, table.keyColumns)
                    .set("enabled", index)
                    .insert();
        }
        if (!table.partitions.isEmpty()) {
            partitioning(!table.partitions.get(0).partitions.isEmpty());
        }
        table.rules.forEach(rule -> rule.accept(this));
    }

    void key(int type, String name, List<String> columns) {
        constraint(type, name, columns)
                .set("enabled", index(name, UNIQUE_AND_MADE_BY_KEY, columns))
                .insert();
    }

    void check(String name, String condition) {
        constraint(CHECK, name, List.of())
                .set("condlength condition", condition.length(), condition)
                .insert();
    }

    void foreignKey(String name, Table parent, String parentKey, List<String> columns) {
        constraint(FOREIGN_KEY, name, columns)
                .set("robj# rcon#", parent.objectId, table.container.constraintId(parent, parentKey))
                .insert();
    }

    int index(String name, int property, List<String> columns) {
        int id = table.helperId("index " + name);
        new ObjectRows(dictionary, table.name.sibling(name)).object(id, 1, id).insert();
        dictionary
                .row("ind$")
                .set(
                        "obj# dataobj# bo# type# flags property cols",
                        id,
                        id,
                        table.objectId,
                        1,
                        NO_SEGMENT,
                        property,
                        columns.size())
                .at(table.container.tablespace("SYSTEM"), null)
                .insert();
        for (int i = columns.size() - 1; i >= 0; i--) {
            column("icol$", columns.get(i))
                    .set("obj# bo# pos# spare1", id, table.objectId, i + 1, 0)
                    .insert();
        }
        return id;
    }

    void comment(@Nullable String column, String text) {
        dictionary
                .row("com$")
                .set(
                        "obj# col# comment$",
                        table.objectId,
                        column == null ? null : layout.named(column).internal(),
                        text)
                .insert();
    }

    void grant(int privilege, @Nullable String column, String grantee) {
        Container container = table.container;
        dictionary
                .row("objauth$")
                .set(
                        "obj# grantor# grantee#",
                        table.objectId,
                        container.userId(table.name.owner()),
                        container.userId(grantee))
                .set(
                        "privilege# sequence# col#",
                        privilege,
                        ++grants,
                        column == null ? null : layout.named(column).visible())
                .insert();
    }

    /** The row of cdef$, not yet inserted. A name that starts with SYS_ counts as generated. */
    private Dictionary.Row constraint(int type, String name, List<String> columns) {
        int id = table.container.constraintId(table, name);
        dictionary
                .row("con$")
                .set("owner# name con#", table.container.userId(table.name.owner()), name, id)
                .insert();
        for (int i = columns.size() - 1; i >= 0; i--) {
            column("ccol$", columns.get(i))
                    .set("con# obj# pos#", id, table.objectId, type == NOT_NULL ? null : i + 1)
                    .insert();
        }
        return dictionary
                .row("cdef$")
                .set("con# obj# cols type# enabled", id, table.objectId, columns.size(), type, 1)
                .set("mtime defer", Database.CREATED, VALIDATED | (name.startsWith("SYS_") ? GENERATED_NAME : 0));
    }

    private Dictionary.Row column(String dictionaryTable, String name) {
        TableLayout.Entry entry = layout.named(name);
        return dictionary.row(dictionaryTable).set("col# intcol#", entry.visible(), entry.internal());
    }

    private void identity(TableLayout.Entry entry) {
        int id = table.helperId("sequence");
        OtherObject.sequence(dictionary, table.name.sibling("ISEQ$$_" + table.objectId), id, 21);
        dictionary
                .row("idnseq$")
                .set("obj# intcol# seqobj# startwith", table.objectId, entry.internal(), id, 1)
                .insert();
    }

    /** By ranges of the first column, at both levels. */
    private void partitioning(boolean composite) {
        String key = layout.entries.get(0).column().name();
        dictionary
                .row("partobj$")
                .set("obj# parttype partcnt partkeycols", table.objectId, RANGE, table.partitions.size(), 1)
                .set("flags spare2", 0, composite ? 0x100 | RANGE : 0)
                .insert();
        for (String keys : composite ? List.of("partcol$", "subpartcol$") : List.of("partcol$")) {
            column(keys, key).set("obj# pos#", table.objectId, 1).insert();
        }
    }
}
