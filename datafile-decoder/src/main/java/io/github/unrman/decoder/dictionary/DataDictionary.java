package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.transaction.UndoCatalog;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.xml.Vocabulary;
import io.github.unrman.model.Reason;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One container's dictionary: its objects and owners, and the way to its other tables. */
final class DataDictionary {
    /** The tables that are read by their own col$ rows, and obj$, whose name column tells the character set. */
    private static final Set<String> SYSTEM_TABLES = Set.of("""
            OBJ$ PROPS$ SEG$ CONTAINER$ CDB_FILE$ TABPART$ TABCOMPART$ TABSUBPART$ INDPART$ INDCOMPART$ INDSUBPART$ LOB$
            LOBFRAG$ LOBCOMPPART$ ECOL$ OPQTYPE$ RECYCLEBIN$ CLU$ EXTERNAL_TAB$ TAB$ COL$ IND$ ICOL$ COLTYPE$ NTAB$ CON$
            CDEF$ CCOL$ COM$ SEQ$ IDNSEQ$ VIEW$ SOURCE$ TRIGGER$ SYN$ OBJAUTH$ DEPENDENCY$ PARTOBJ$ PARTCOL$ SUBPARTCOL$
            DEFSUBPART$ ATTRCOL$ TYPE$ ATTRIBUTE$ COLLECTION$ ENC$
            """.split("\\s"));

    final DictionaryReader reader;
    final Bootstrap bootstrap;
    final Tablespaces tablespaces;
    final boolean pluggable;
    final BlockSource blocks;
    final Map<Long, ObjectRow> objects = new LinkedHashMap<>();

    private final Map<Long, String> owners = new HashMap<>();
    private final Map<String, SystemTable> systemTables = new HashMap<>();
    private final Map<List<Object>, Integer> partitionCounts = new HashMap<>();
    private final @Nullable OracleCharset override;
    /** Why some table is not among the objects, if its obj$ row moved or was renamed while it was copied. */
    @Nullable
    Obstacle unnamed;

    private final TokenTables tokenTables;
    private @Nullable Vocabulary vocabulary;
    private int charsetId;
    private @Nullable KeyCatalog keys;
    private @Nullable Map<Long, TableName.Dropped> dropped;
    /** Undo may take recyclebin$ back to a moment, and fail to do the same for obj$. */
    private final Map<Long, TableName.Dropped> droppedLater;
    /** Whether obj$ has a deleted row of a user's table in a block that no longer shows when it was deleted. */
    private boolean hasUndatedDrop;

    DataDictionary(
            SegmentSource source,
            FileCatalog catalog,
            Tablespaces tablespaces,
            @Nullable UndoCatalog undo,
            Checkpoint moment,
            Map<Long, TableName.Dropped> droppedLater,
            ReadOptions options) {
        this.tablespaces = tablespaces;
        this.droppedLater = droppedLater;
        blocks = source.blocks();
        override = options.charset();
        tokenTables = new TokenTables(this, source, options);
        bootstrap = catalog.bootstrap;
        pluggable = catalog.systemFile.number() != Containers.ROOT_FILE;
        reader = new DictionaryReader(source, tablespaces.get(0), options.salvage(), undo, moment);
        reader.read(
                new DictionaryQuery(
                        bootstrap.table("USER$"),
                        "USER# NAME",
                        row -> owners.put(row.number("USER#"), row.rawText("NAME"))),
                new DictionaryQuery(bootstrap.table("OBJ$"), ObjectRow.COLUMNS, "OBJ#", this::addObject));
        reader.readDeleted(new DictionaryQuery(bootstrap.table("OBJ$"), ObjectRow.COLUMNS, this::addUnlessDropped));
        if (reader.metRowsInFlux()) {
            namelessTables().forEach(id -> unnamed = reader.lacking(id, "a table's name cannot be read"));
        }
        if (unnamed == null && reader.hasRowInFlux("OBJ$") && reader.hasRowInFlux("TAB$")) {
            // Both rows of one table may have moved, so that neither list shows what the other lacks.
            unnamed = reader.lacking(-1, "a table's name may be unreadable");
        }
        if (unnamed != null) {
            // A deleted row may be a forerunner's, and would answer to the name that cannot be read.
            objects.keySet().removeAll(reader.deletedInDoubt);
        }
        defineSystemTables();
        boolean dropping = reader.hasStubInDoubt("OBJ$");
        for (ObjectRow object : objects.values()) {
            dropping |= isTableInDoubt(object) && object.has(ObjectRow.DROPPED) && !wasDroppedLongAgo(object);
        }
        if (dropping) {
            unnamed = new Obstacle(Reason.NOT_CONSISTENT, "a table's name cannot be read, as it was being dropped");
        }
    }

    /**
     * Tables are listed twice, so a DROP that has left no trace in obj$ shows in tab$, unless that can hide it too. Over
     * the hours before SYSTEM's checkpoint both can in any busy database, so there only a trace counts.
     */
    boolean mayLackDroppedTable() {
        boolean atCheckpoint = reader.checkpoint().equals(DictionaryReader.checkpointOf(tablespaces.get(0)));
        return reader.mayHideDeletion("OBJ$")
                && (!namelessTables().isEmpty()
                        || reader.hasDeletionInDoubt("TAB$")
                        || ((atCheckpoint || hasUndatedDrop) && reader.mayHideDeletion("TAB$")));
    }

    /** A table that is defined in the dictionary itself. In a release without it, or if its definition is lost, it has no rows. */
    SystemTable table(String name) {
        return systemTables.getOrDefault(name, new SystemTable(name, null, 0, 0, 0, Map.of()));
    }

    /** Read when the first column of binary XML is defined. */
    Vocabulary vocabulary() {
        if (vocabulary == null) {
            vocabulary = tokenTables.read();
        }
        return vocabulary;
    }

    KeyCatalog keys() {
        if (keys == null) {
            keys = new KeyCatalog(this);
        }
        return keys;
    }

    ObjectRow object(long id) {
        return Objects.requireNonNull(objects.get(id));
    }

    String userName(long user) {
        return text(owners.getOrDefault(user, "USER#" + user));
    }

    TableName nameOf(ObjectRow table) {
        return new TableName(
                userName(table.owner()),
                text(table.name()),
                table.id(),
                table.isOracles(),
                table.has(ObjectRow.DROPPED) ? dropped().get(table.id()) : null);
    }

    /** The tables in the recycle bin, by object id. */
    Map<Long, TableName.Dropped> dropped() {
        if (dropped == null) {
            Map<Long, TableName.Dropped> read = new HashMap<>(droppedLater);
            reader.read(new DictionaryQuery(table("RECYCLEBIN$"), "OBJ# ORIGINAL_NAME DROPTIME", row -> {
                if (!row.isNull("ORIGINAL_NAME") && !row.isNull("DROPTIME")) {
                    read.put(
                            row.number("OBJ#"),
                            new TableName.Dropped(text(row.rawText("ORIGINAL_NAME")), row.date("DROPTIME")));
                }
            }));
            dropped = read;
        }
        return dropped;
    }

    /** The character set of a column, or null if it is not one that can be read. */
    @Nullable
    OracleCharset charsetOf(ColumnRow column) {
        if (column.type().national()) {
            return OracleCharset.ofId(column.charsetId());
        }
        return override != null
                ? override
                : OracleCharset.ofId(column.charsetId() == 0 ? charsetId : column.charsetId());
    }

    /** The database's character set or its national one, or null if that cannot be read. */
    @Nullable
    OracleCharset charset(boolean national) {
        if (!national) {
            return override != null ? override : OracleCharset.ofId(charsetId);
        }
        String name = property("NLS_NCHAR_CHARACTERSET");
        return "UTF8".equals(name) ? OracleCharset.UTF8 : "AL16UTF16".equals(name) ? OracleCharset.AL16UTF16 : null;
    }

    /** Decodes a name. */
    String text(String raw) {
        OracleCharset charset = charset(false);
        byte[] bytes = raw.getBytes(StandardCharsets.ISO_8859_1);
        return charset == null || raw.chars().allMatch(c -> c < 0x80) ? raw : charset.decode(bytes, 0, bytes.length);
    }

    /** A value in props$. */
    @Nullable
    String property(String name) {
        List<String> values = new ArrayList<>();
        reader.read(new DictionaryQuery(table("PROPS$"), "NAME VALUE$", row -> {
            if (row.rawText("NAME").equals(name) && !row.isNull("VALUE$")) {
                values.add(row.rawText("VALUE$"));
            }
        }));
        return values.isEmpty() ? null : values.get(0);
    }

    /** How many partitions and subpartitions bear a table's name. */
    int partitionCount(ObjectRow table) {
        return partitionCounts.getOrDefault(List.of(table.owner(), table.name()), 0);
    }

    private List<Long> namelessTables() {
        List<Long> ids = new ArrayList<>();
        reader.read(new DictionaryQuery(bootstrap.table("TAB$"), "OBJ#", row -> {
            if (!objects.containsKey(row.number("OBJ#"))) {
                ids.add(row.number("OBJ#"));
            }
        }));
        return ids;
    }

    private void addObject(DictionaryRow row) {
        try {
            if (ObjectRow.isNeeded(row)) {
                add(ObjectRow.read(row));
            }
        } catch (IllegalArgumentException e) {
            add(ObjectRow.remains(row));
            throw e;
        }
    }

    /** A table whose DROP may not have been committed is listed and refused, and not silently absent. */
    private void addUnlessDropped(DictionaryRow row) {
        ObjectRow table = ObjectRow.remains(row);
        hasUndatedDrop |= table.type() == ObjectRow.TABLE
                && (table.version().doubts() & Cells.UNTRACEABLE) != 0
                && ObjectRow.isLocal(row)
                && !table.isOracles()
                && !objects.containsKey(table.id());
        if (isTableInDoubt(table)
                && ObjectRow.isLocal(row)
                && objects.values().stream()
                        .noneMatch(other -> other.id() == table.id()
                                || (other.owner() == table.owner()
                                        && other.name().equals(table.name())))) {
            add(table);
            reader.deletedInDoubt.add(table.id());
        }
    }

    private boolean wasDroppedLongAgo(ObjectRow table) {
        TableName.Dropped drop = dropped().get(table.id());
        return drop != null
                && drop.time().plusDays(1).isBefore(reader.checkpoint().time());
    }

    private boolean isTableInDoubt(ObjectRow object) {
        return object.type() == ObjectRow.TABLE
                && reader.undo != null
                && (object.version().doubts() & Cells.LOCKED) != 0;
    }

    private void add(ObjectRow object) {
        objects.put(object.id(), object);
        if (object.type() == ObjectRow.TABLE_PARTITION || object.type() == ObjectRow.TABLE_SUBPARTITION) {
            partitionCounts.merge(List.of(object.owner(), object.name()), 1, Integer::sum);
        }
    }

    private void defineSystemTables() {
        Map<Long, String> names = new HashMap<>();
        for (ObjectRow object : objects.values()) {
            if (object.owner() == 0 && object.type() == ObjectRow.TABLE && SYSTEM_TABLES.contains(object.name())) {
                names.put(object.id(), object.name());
            }
        }
        DefinitionRows rows = new DefinitionRows(reader, bootstrap, names.keySet(), column -> column.position() >= 0);
        for (TableRow table : rows.tables()) {
            String name = Objects.requireNonNull(names.get(table.id()));
            Map<String, Integer> positions = new HashMap<>();
            for (ColumnRow column : rows.columns(table.id())) {
                positions.put(column.name(), column.position());
                if (name.equals("OBJ$") && column.name().equals("NAME")) {
                    charsetId = column.charsetId();
                }
            }
            if (rows.columnCount(table.id()) < table.columnCount()
                    && !reader.losses().isEmpty()) {
                continue;
            }
            SegmentAddress address = table.address().isAbsent() ? null : table.address();
            systemTables.put(
                    name,
                    new SystemTable(
                            name, address, (int) table.dataObjectId(), table.table(), table.keyColumns(), positions));
        }
    }
}
