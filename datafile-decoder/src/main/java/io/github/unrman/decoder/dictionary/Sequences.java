package io.github.unrman.decoder.dictionary;

import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Sequence;
import io.github.unrman.model.schema.Sequence.Property;
import java.util.Map;
import java.util.Set;

/** Reads seq$. Flags are those of Oracle's view DBA_SEQUENCES. */
final class Sequences {
    private static final Map<Property, Long> PROPERTIES =
            Map.of(Property.SCALE, 0x10L, Property.SESSION, 0x40L, Property.KEEP, 0x200L, Property.EXTEND, 0x800L);

    private Sequences() {}

    static SchemaRows select(SchemaCatalog catalog, Set<Long> ids) {
        return catalog.select("SEQ$", "OBJ# INCREMENT$ MINVALUE MAXVALUE CYCLE# ORDER$ CACHE HIGHWATER FLAGS", ids);
    }

    static Sequence define(ObjectName name, SchemaRow row) {
        Set<Property> properties = row.flags("FLAGS", PROPERTIES);
        properties.addAll(row.flags("CYCLE#", Map.of(Property.CYCLE, 1L)));
        properties.addAll(row.flags("ORDER$", Map.of(Property.ORDER, 1L)));
        return new Sequence(
                name,
                row.big("MINVALUE"),
                row.big("MAXVALUE"),
                row.big("INCREMENT$"),
                row.big("HIGHWATER"),
                row.big("CACHE"),
                properties);
    }
}
