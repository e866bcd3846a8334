package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.SpaceLayout;
import io.github.unrman.testdata.storage.WrittenBlock;
import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.OracleCharset;
import io.github.unrman.testdata.value.TypeKind;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rows of obj$, seg$ and col$ for a table or cluster and the objects that serve it. */
final class ObjectRows {
    private static final int INDEX = 1;
    private static final int CLUSTER = 3;
    static final int VIEW = 4;

    static final int MATERIALIZED_VIEW = 42;
    static final int CONTAINER = 111;

    private final Dictionary dictionary;
    private final ObjectName name;
    private final int owner;

    ObjectRows(Dictionary dictionary, ObjectName name) {
        this.dictionary = dictionary;
        this.name = name;
        owner = dictionary.container.userId(name.owner());
    }

    /** The row of obj$, not yet inserted. */
    Dictionary.Row object(int id, int type, @Nullable Integer dataObjectId) {
        int namespace = type == INDEX ? 4 : type == CLUSTER ? 5 : type == MATERIALIZED_VIEW ? 19 : 1;
        return dictionary
                .row("obj$")
                .set("obj# dataobj# owner# name", id, dataObjectId, owner, name.name())
                .set("namespace type# status flags", namespace, type, 1, 0)
                .set("ctime mtime stime", Database.CREATED, Database.CREATED, Database.CREATED)
                .set("spare1 spare2 spare3", 6, 65_535, owner);
    }

    void segment(Segment segment, long flags) {
        WrittenBlock header = segment.header();
        SpaceLayout layout = segment.space().layout();
        long spare1 = flags | 0x420001 | (layout.assm() ? 0x100 : 0) | (layout.encrypted() ? 0x800000 : 0);
        dictionary
                .row("seg$")
                .set(
                        "ts# file# block#",
                        dictionary.tablespaceNumber(segment),
                        header.file().relativeNumber(),
                        header.number())
                .set("type# blocks extents", segment.kind().dictionaryCode(), segment.blocks(), segment.extentCount())
                .set("iniexts minexts maxexts extsize extpct", 8, 1, 2_147_483_645, 128, 0)
                .set("user# lists groups bitmapranges cachehint scanhint", owner, 0, 0, 2_147_483_645, 0, 0)
                .set("hwmincr spare1", segment.dataObjectId(), spare1)
                .insert();
    }

    void cluster(Cluster cluster, Segment segment) {
        object(cluster.objectId, CLUSTER, cluster.dataObjectId).insert();
        dictionary
                .row("clu$")
                .set("obj# dataobj# cols", cluster.objectId, cluster.dataObjectId, cluster.keyColumns.size())
                .at(cluster.tablespace, segment)
                .set("pctfree$ pctused$ initrans maxtrans size$ hashkeys flags", 5, 40, 2, 255, 800, 0, 0)
                .insert();
        columns(cluster.objectId, new TableLayout(cluster.keyColumns, List.of()));
        segment(segment, 0);
    }

    void columns(int objectId, TableLayout layout) {
        for (TableLayout.Entry entry : layout.entries) {
            Column column = entry.column();
            DataType type = column.type();
            OracleCharset charset = dictionary.container.encoder.charsetOf(type);
            boolean text = type.kind().isText();
            int length = type.length() * (type.characters() ? charset.mostBytesPerCharacter() : 1);
            length = Math.min(
                    length,
                    type.kind() == TypeKind.CHAR ? 2000 : type.length() > 4000 || type.extended() ? 32_767 : 4000);
            String expression = column.expression();
            String unusedName = String.format(Locale.ROOT, "SYS_C%05d_25052819:22:53$", entry.internal());
            dictionary
                    .row("col$")
                    .set("obj# col# intcol#", objectId, entry.visible(), entry.internal())
                    .set("segcol# segcollength offset", layout.stored.indexOf(entry) + 1, length, 0)
                    .set("name", column.is(Option.UNUSED) ? unusedName : column.name())
                    .set("type# length fixedstorage", type.kind().code(), length, 0)
                    .set("precision# scale null$", type.precision(), type.scale(), column.is(Option.NOT_NULL) ? 1 : 0)
                    .set("deflength default$", expression == null ? null : expression.length(), expression)
                    .set("charsetid charsetform", text ? charset.id() : 0, !text ? 0 : type.national() ? 2 : 1)
                    .set(
                            "property spare1 spare2 spare3",
                            column.property() | entry.hiddenProperty(),
                            0,
                            0,
                            text ? type.length() : 0)
                    .insert();
        }
    }
}
