package io.github.unrman.testdata.database;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An object that has no rows. One call says what it is. */
public final class OtherObject {
    private static final Map<String, Integer> CODE_TYPES = Map.of(
            "PROCEDURE",
            7,
            "FUNCTION",
            8,
            "PACKAGE",
            9,
            "PACKAGE BODY",
            11,
            "TRIGGER",
            12,
            "TYPE",
            13,
            "TYPE BODY",
            14);

    private final Container container;
    private final ObjectName name;
    private final int id;

    OtherObject(Container container, ObjectName name) {
        this.container = container;
        this.name = name;
        id = container.newObjectId();
        container.addUser(name.owner());
    }

    /** It counts up by one, with a cache of 20. */
    public OtherObject sequence(long next) {
        return add(dictionary -> sequence(dictionary, name, id, next));
    }

    public OtherObject view(String columns, String query) {
        return ofType(ObjectRows.VIEW).add(dictionary -> {
            new ObjectRows(dictionary, name).columns(id, new TableLayout(Column.parseAll(columns), List.of()));
            dictionary
                    .row("view$")
                    .set("obj# property textlength text", id, 0, query.length(), query)
                    .insert();
        });
    }

    public OtherObject synonym(String qualifiedTarget, @Nullable String link) {
        ObjectName target = ObjectName.parse(qualifiedTarget);
        return ofType(5)
                .add(dictionary -> dictionary
                        .row("syn$")
                        .set("obj# node owner name", id, link, target.owner(), target.name())
                        .insert());
    }

    /** Takes what follows CREATE OR REPLACE, whose first words give the kind. Its lines are stored last first. */
    public OtherObject code(String source) {
        String kind = source.replaceFirst("(?s)(\\w+( BODY)?).*", "$1");
        String[] lines = source.split("(?<=\n)", -1);
        return ofType(Objects.requireNonNull(CODE_TYPES.get(kind))).add(dictionary -> {
            for (int line = lines.length; line > 0; line--) {
                dictionary
                        .row("source$")
                        .set("obj# line source", id, line, lines[line - 1])
                        .insert();
            }
        });
    }

    public OtherObject trigger(Table table, boolean enabled, String source) {
        return code(source)
                .add(dictionary -> dictionary
                        .row("trigger$")
                        .set("obj# type# baseobject enabled", id, 1, table.objectId, enabled ? 1 : 0)
                        .insert());
    }

    /** Only its row of obj$, with this type#. */
    public OtherObject ofType(int type) {
        return add(dictionary ->
                new ObjectRows(dictionary, name).object(id, type, null).insert());
    }

    public OtherObject dependsOn(OtherObject parent) {
        return add(dictionary -> dictionary
                .row("dependency$")
                .set("d_obj# order# p_obj# property", id, 0, parent.id, 1)
                .insert());
    }

    static void sequence(Dictionary dictionary, ObjectName name, int id, long next) {
        new ObjectRows(dictionary, name).object(id, 6, null).insert();
        dictionary
                .row("seq$")
                .set("obj# increment$ minvalue maxvalue", id, 1, 1, new BigDecimal("9".repeat(28)))
                .set("cycle# order$ cache highwater flags", 0, 0, 20, next, 8)
                .insert();
    }

    private OtherObject add(Consumer<Dictionary> rows) {
        container.otherObjects.add(rows);
        return this;
    }
}
