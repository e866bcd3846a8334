package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.database.StoredObject.Kind;
import io.github.unrman.testdata.value.Stored;
import java.util.Locale;

/** Puts a LOB column's segments and index in the dictionary. */
final class LobDescription {
    private static final int SECURE_FILE_SEGMENT = 0x200000;
    private static final int LOB_INDEX = 8;

    private final Dictionary dictionary;
    private final LobColumn column;
    private final Table table;
    private final StoredObject lob;
    private final StoredObject index;

    LobDescription(Dictionary dictionary, LobColumn column, StoredObject stored) {
        this.dictionary = dictionary;
        this.column = column;
        table = column.table();
        lob = stored.helper(Kind.LOB, LobColumn.role(column.name()));
        index = stored.helper(Kind.INDEX, LobColumn.indexRole(column.name()));
    }

    void write() {
        TableLayout.Entry entry = column.entry();
        String suffix = String.format(Locale.ROOT, "%010dC%05d$$", table.objectId, entry.internal());
        int segmentFlags = column.secureFile() ? SECURE_FILE_SEGMENT : 0;
        lob.insert(table.name.sibling("SYS_LOB" + suffix), TableDescription.GENERATED_NAME, segmentFlags);
        index.insertIndex(table.name.sibling("SYS_IL" + suffix), column::tablespace)
                .set("type# cols intcols flags", LOB_INDEX, 1, 1, 0)
                .insert();
        dictionary
                .row("lob$")
                .set("obj# col# intcol#", table.objectId, entry.visible(), entry.internal())
                .set("lobj# part# ind#", lob.id(table), 0, index.id(table))
                .at(column.tablespace(table), lob.segment(table))
                .set("chunk pctversion$ retention freepools", entry.column().chunkBlocks(), 10, 900, 1)
                .set("flags property", column.flags(), column.property(lob.deferred(table)))
                .insert();
        lob.places().forEach(this::partition);
        if (entry.hiddenProperty() != 0) {
            xml(entry);
        }
    }

    private void partition(StoredObject.Place place) {
        Partition partition = place.partition();
        int chunk = column.entry().column().chunkBlocks();
        int property = column.property(lob.deferred(partition));
        Object[] ids = {
            lob.id(partition), lob.id(place.parent()), partition.objectId, index.id(partition), place.number()
        };
        if (place.composite()) {
            dictionary
                    .row("lobcomppart$")
                    .set("partobj# lobj# tabpartobj# indpartobj# part#", ids)
                    .set("defchunk defpctver$ defflags defpro", chunk, 10, column.flags(), property)
                    .insert();
        } else {
            dictionary
                    .row("lobfrag$")
                    .set("fragobj# parentobj# tabfragobj# indfragobj# frag#", ids)
                    .at(column.tablespace(partition), lob.segment(partition))
                    .set("fragtype$ chunk pctversion$", place.sub() ? "S" : "P", chunk, 10)
                    .set("fragflags fragpro", column.flags(), property)
                    .insert();
        }
    }

    /** The XMLTYPE column comes just before its hidden LOB. */
    private void xml(TableLayout.Entry hidden) {
        int internal = hidden.internal() - 1;
        int flags = hidden.column().is(Option.BINARY_XML) ? 0x44 : 0x04;
        dictionary
                .row("opqtype$")
                .set("obj# intcol# type flags lobcol", table.objectId, internal, 1, flags, hidden.internal())
                .insert();
        dictionary
                .row("coltype$")
                .set("obj# col# intcol#", table.objectId, hidden.visible(), internal)
                .set("toid version# packed intcols flags", Stored.hex("00".repeat(13) + "020100"), 1, 1, 1, 0x4000)
                .insert();
    }
}
