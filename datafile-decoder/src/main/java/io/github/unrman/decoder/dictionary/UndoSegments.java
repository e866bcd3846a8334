package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Scn;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.transaction.UndoCatalog.UndoSegment;
import java.util.HashMap;
import java.util.Map;

/** Reads undo$, as stored, since nothing can be settled before it is read. */
final class UndoSegments {
    static final int SYSTEM = 0;

    private static final int DROPPED = 1;

    private UndoSegments() {}

    static Map<Integer, UndoSegment> read(SegmentSource source, FileCatalog catalog, Tablespaces tablespaces) {
        Map<Integer, UndoSegment> segments = new HashMap<>();
        DictionaryReader reader = new DictionaryReader(source, tablespaces.get(0), false);
        String columns = "US# TS# FILE# BLOCK# STATUS$ SCNWRP SCNBAS";
        reader.read(new DictionaryQuery(catalog.bootstrap.table("UNDO$"), columns, row -> {
            SegmentAddress address = SegmentAddress.read(row);
            Tablespace tablespace = tablespaces.get(address.tablespace());
            boolean dropped = row.integer("STATUS$") == DROPPED && row.version().settled();
            segments.put(
                    row.integer("US#"),
                    new UndoSegment(
                            tablespace,
                            tablespace.rdba(address.file(), address.block()),
                            dropped ? row.scn("SCNWRP", "SCNBAS") : Scn.NONE));
        }));
        return segments;
    }
}
