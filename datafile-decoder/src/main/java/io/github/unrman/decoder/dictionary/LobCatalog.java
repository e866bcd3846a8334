package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.model.Reason;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What lob$, lobfrag$ and opqtype$ say of the LOB columns of some tables. Flags are those of Oracle's dcore.bsq. */
final class LobCatalog {
    private static final long IN_ROW = 0x02;
    private static final long LITTLE_ENDIAN_TEXT = 0x200;
    private static final long SECURE_FILE = 0x800;
    private static final long ENCRYPTED = 0x1000;
    private static final long COMPRESS_LOW = 0x2000;
    private static final long DEDUPLICATED = 0x10000 | 0x20000;
    private static final int XMLTYPE = 1;
    private static final long XML_STORAGE = 0x01 | 0x04 | 0x40;
    private static final long XML_AS_CLOB = 0x04;
    private static final long XML_AS_BINARY = 0x44;
    private static final long XML_SCHEMA = 0x02;

    /** A LOB column's storage, or that of one partition of it. */
    record LobRow(long id, long indexId, SegmentAddress address, long flags, long property) {
        @Nullable
        Obstacle obstacle() {
            if ((property & SECURE_FILE) == 0 || (flags & (ENCRYPTED | COMPRESS_LOW | DEDUPLICATED)) == 0) {
                return null;
            }
            boolean encrypted = (flags & ENCRYPTED) != 0;
            String trait = encrypted ? "encrypted" : (flags & COMPRESS_LOW) != 0 ? "of COMPRESS LOW" : "deduplicated";
            return new Obstacle(
                    encrypted ? Reason.ENCRYPTED : Reason.UNSUPPORTED,
                    "it is a SecureFile that is " + trait + ", which cannot be read");
        }
    }

    /** An XMLTYPE column; {@code lobColumn} is its hidden LOB, or 0 if it is stored in a way that is not read. */
    record XmlRow(int lobColumn, boolean binary) {}

    /** An object, and a column or LOB of it. */
    private record Key(long object, long member) {}

    private final DataDictionary dictionary;
    private final Map<Key, LobRow> columns = new HashMap<>();
    private final Map<Key, LobRow> fragments = new HashMap<>();
    private final Map<Long, Obstacle> fragmentObstacles = new HashMap<>();
    private final Map<Key, XmlRow> xml = new HashMap<>();

    LobCatalog(DataDictionary dictionary, Set<Long> tables) {
        this.dictionary = dictionary;
        if (tables.isEmpty()) {
            return;
        }
        dictionary.reader.read(
                new DictionaryQuery(
                        dictionary.table("LOB$"),
                        "OBJ# INTCOL# LOBJ# IND# TS# FILE# BLOCK# FLAGS PROPERTY",
                        "OBJ#",
                        row -> {
                            if (tables.contains(row.number("OBJ#"))) {
                                columns.put(columnKey(row), read(row, "LOBJ#", "IND#", "FLAGS", "PROPERTY"));
                            }
                        }),
                new DictionaryQuery(dictionary.table("OPQTYPE$"), "OBJ# INTCOL# TYPE FLAGS LOBCOL", row -> {
                    if (tables.contains(row.number("OBJ#")) && row.integer("TYPE", 0) == XMLTYPE) {
                        boolean text = (row.flags("FLAGS") & XML_STORAGE) == XML_AS_CLOB;
                        boolean binary = (row.flags("FLAGS") & (XML_STORAGE | XML_SCHEMA)) == XML_AS_BINARY;
                        xml.put(columnKey(row), new XmlRow(text || binary ? row.integer("LOBCOL", 0) : 0, binary));
                    }
                }));
        if (columns.values().stream().anyMatch(lob -> lob.address().isAbsent())) {
            readFragments();
        }
    }

    @Nullable
    XmlRow xml(long table, int internalNumber) {
        return xml.get(new Key(table, internalNumber));
    }

    /** Why a LOB column cannot be read, or null. */
    @Nullable
    Obstacle obstacle(long table, int internalNumber) {
        LobRow lob = columns.get(new Key(table, internalNumber));
        if (lob == null) {
            return new Obstacle(Reason.DAMAGED, "the dictionary has no lob$ row for it");
        }
        return fragmentObstacles.getOrDefault(lob.id(), lob.obstacle());
    }

    /** The storage of a column in a partition, which is the table itself if it is not partitioned. */
    @Nullable
    LobStorage storage(long table, long partition, int internalNumber, IndexCatalog indexes) {
        LobRow whole = columns.get(new Key(table, internalNumber));
        LobRow lob = whole == null || partition == table ? whole : fragments.get(new Key(partition, whole.id()));
        if (whole == null || lob == null) {
            return null;
        }
        ObjectRow object = dictionary.objects.get(lob.id());
        PartRow index = indexes.byId(lob.indexId());
        return new LobStorage(
                object == null ? null : dictionary.tablespaces.segment(lob.address(), object.dataObjectId()),
                index == null ? null : dictionary.tablespaces.segment(index.address(), index.dataObjectId()),
                (lob.property() & IN_ROW) != 0,
                ((lob.property() | whole.property()) & LITTLE_ENDIAN_TEXT) != 0,
                null);
    }

    private void readFragments() {
        Set<Long> lobs = columns.values().stream().map(LobRow::id).collect(Collectors.toSet());
        Map<Long, Long> lobsOfPartitions = new HashMap<>();
        dictionary.reader.read(new DictionaryQuery(
                dictionary.table("LOBCOMPPART$"),
                "PARTOBJ# LOBJ#",
                row -> lobsOfPartitions.put(row.number("PARTOBJ#"), row.number("LOBJ#"))));
        String wanted = "FRAGOBJ# PARENTOBJ# TABFRAGOBJ# INDFRAGOBJ# TS# FILE# BLOCK# FRAGFLAGS FRAGPRO";
        dictionary.reader.read(new DictionaryQuery(dictionary.table("LOBFRAG$"), wanted, "TABFRAGOBJ#", row -> {
            long lob = lobsOfPartitions.getOrDefault(row.number("PARENTOBJ#"), row.number("PARENTOBJ#"));
            if (lobs.contains(lob)) {
                LobRow fragment = read(row, "FRAGOBJ#", "INDFRAGOBJ#", "FRAGFLAGS", "FRAGPRO");
                fragments.put(new Key(row.number("TABFRAGOBJ#"), lob), fragment);
                fragmentObstacles.computeIfAbsent(lob, id -> fragment.obstacle());
            }
        }));
    }

    private static Key columnKey(DictionaryRow row) {
        return new Key(row.number("OBJ#"), row.number("INTCOL#"));
    }

    private static LobRow read(DictionaryRow row, String id, String index, String flags, String property) {
        return new LobRow(
                row.number(id), row.number(index, 0), SegmentAddress.read(row), row.flags(flags), row.flags(property));
    }
}
