package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.AbsentFile;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.transaction.UndoCatalog;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database without containers, or the root or one PDB of a database with them. It is safe for many threads. */
public final class Container {
    private final SegmentSource source;
    private final Datafile systemFile;
    private final long rootBlock;
    private final ReadOptions options;
    private final Containers siblings;
    private Container original = this;
    private @Nullable Container earlier;
    private @Nullable FileCatalog catalog;
    private @Nullable Tablespaces tablespaces;
    private @Nullable DataDictionary dictionary;

    Container(SegmentSource source, Datafile systemFile, long rootBlock, ReadOptions options, Containers siblings) {
        this.rootBlock = rootBlock;
        this.source = source;
        this.systemFile = systemFile;
        this.options = options;
        this.siblings = siblings;
    }

    /** Empty for a database without containers. */
    public String name() {
        return siblings.nameOf(original);
    }

    /** Oracle's name for the database character set, or null if the dictionary has lost it. */
    public @Nullable String charset() {
        synchronized (siblings) {
            return dictionary().property("NLS_CHARACTERSET");
        }
    }

    /** Every table, by owner and name. */
    public List<TableName> names() {
        synchronized (siblings) {
            DataDictionary read = dictionary();
            return read.objects.values().stream()
                    .filter(object -> object.type() == ObjectRow.TABLE)
                    .map(read::nameOf)
                    .sorted(Comparator.comparing(TableName::owner).thenComparing(TableName::name))
                    .toList();
        }
    }

    /** Why {@link #names} may lack a table, or null. */
    public @Nullable Obstacle unnamed() {
        synchronized (siblings) {
            return dictionary().unnamed;
        }
    }

    /** Whether a table may have been dropped after the dictionary's checkpoint, and left no trace. */
    public boolean mayLackDroppedTable() {
        synchronized (siblings) {
            return dictionary().mayLackDroppedTable();
        }
    }

    /** Whether a table may have had another name at the dictionary's checkpoint. */
    public boolean mayBeRenamed(TableName table) {
        synchronized (siblings) {
            DictionaryReader reader = dictionary().reader;
            return reader.undo != null && dictionary().object(table.objectId()).mayHaveLaterName(reader.checkpoint());
        }
    }

    /** This container as far as undo takes it back to a moment, or null if its names cannot have changed since. */
    public @Nullable Container takenBackTo(Checkpoint moment) {
        synchronized (siblings) {
            DictionaryReader reader = dictionary().reader;
            if (reader.undo == null
                    || moment.scn() >= reader.checkpoint().scn()
                    || !reader.changedAfter("OBJ$", moment.scn())) {
                return null;
            }
            if (earlier == null || !earlier.dictionary().reader.checkpoint().equals(moment)) {
                Container then = new Container(source, systemFile, rootBlock, options, siblings);
                then.original = this;
                then.catalog = catalog();
                then.tablespaces = tablespaces();
                then.dictionary = new DataDictionary(
                        source,
                        catalog(),
                        tablespaces(),
                        reader.undo,
                        moment,
                        dictionary().dropped(),
                        options);
                earlier = then;
            }
            return earlier;
        }
    }

    /** Whether DDL that bears an earlier time may have given a table its name after a moment, by committing late. */
    public boolean mayBeNamedAfter(TableName table, Checkpoint moment) {
        synchronized (siblings) {
            ObjectRow now = dictionary().object(table.objectId());
            boolean inDoubt = now.lastChange().isBefore(moment.time())
                    && !DefinitionOrigin.isLongBefore(now.lastChange(), moment)
                    && now.version().unchangedSince() > moment.scn();
            Container then = inDoubt ? takenBackTo(moment) : null;
            if (then == null) {
                return false;
            }
            ObjectRow before = then.dictionary().objects.get(table.objectId());
            return before == null || !before.name().equals(now.name()) || before.mayHaveLaterName(moment);
        }
    }

    public List<TableSummary> tables(Predicate<TableName> wanted) {
        synchronized (siblings) {
            List<TableName> names = names().stream().filter(wanted).toList();
            TableDefiner definer = new TableDefiner(dictionary(), names, false);
            return names.stream().map(definer::summary).filter(Objects::nonNull).toList();
        }
    }

    /** Defines tables, in the order given. Many cost little more than one. */
    public List<TableDefinition> define(List<TableName> names) {
        synchronized (siblings) {
            TableDefiner definer = new TableDefiner(dictionary(), names, true);
            String timeZone = dictionary().property("DBTIMEZONE");
            return names.stream()
                    .map(name -> definer.definition(name, timeZone))
                    .toList();
        }
    }

    /**
     * The full definitions of some tables, with their triggers, and of the other objects that pass a test. What cannot be
     * read is among the omissions.
     */
    public Schema schema(List<TableName> tables, Predicate<TableName> otherObjects) {
        synchronized (siblings) {
            Set<Long> ids = tables.stream().map(TableName::objectId).collect(Collectors.toSet());
            return new SchemaReader(dictionary(), ids, otherObjects).read();
        }
    }

    /** The tables with a segment, LOB or overflow that owns one of some blocks. */
    public List<TableName> tablesAt(List<BlockRange> ranges) {
        synchronized (siblings) {
            List<TableName> names = names();
            TableDefiner definer = new TableDefiner(dictionary(), names, false);
            DamageFinder finder = new DamageFinder(source.blocks(), ranges);
            return names.stream()
                    .filter(name -> finder.touches(definer.definition(name, null)))
                    .toList();
        }
    }

    /** The dictionary's rows and blocks that could not be read so far. Only a salvage may lose whole tables to them. */
    public List<String> losses() {
        synchronized (siblings) {
            Stream<String> unnamed = Stream.ofNullable(dictionary().unnamed).map(Obstacle::problem);
            return Stream.concat(dictionary().reader.losses().stream(), unnamed).toList();
        }
    }

    /** The datafiles of its permanent and undo tablespaces that are not among the sources. */
    public List<AbsentFile> absentFiles() {
        synchronized (siblings) {
            List<AbsentFile> absent = new ArrayList<>();
            for (FileCatalog.FileRow row : catalog().files) {
                Tablespace tablespace = tablespaces().get(row.tablespace());
                String cause = tablespace.absences().get(row.relativeNumber());
                if (cause != null) {
                    absent.add(new AbsentFile(row.number(), tablespace.name(), cause));
                }
            }
            return absent;
        }
    }

    /** Tells this container's datafiles from those of others. */
    public boolean owns(Datafile file) {
        synchronized (siblings) {
            return tablespaces().owns(file);
        }
    }

    /** The master key of each table that has encrypted columns. */
    public Map<TableName, String> masterKeyIds() {
        synchronized (siblings) {
            Map<TableName, String> ids = new LinkedHashMap<>();
            Map<Long, String> byObject = dictionary().keys().masterKeyIds();
            names().stream()
                    .filter(name -> byObject.containsKey(name.objectId()))
                    .forEach(name -> ids.put(name, byObject.get(name.objectId())));
            return ids;
        }
    }

    Datafile systemFile() {
        return systemFile;
    }

    FileCatalog catalog() {
        if (catalog == null) {
            catalog = new FileCatalog(source, systemFile, rootBlock, options.salvage());
        }
        return catalog;
    }

    DataDictionary dictionary() {
        if (dictionary == null) {
            Checkpoint moment = DictionaryReader.checkpointOf(tablespaces().get(0));
            UndoCatalog undo = options.asStored() ? null : undo();
            dictionary = new DataDictionary(source, catalog(), tablespaces(), undo, moment, Map.of(), options);
        }
        return dictionary;
    }

    /**
     * A PDB with no undo tablespace of its own shares the root's, though not the root's SYSTEM rollback segment. Only a
     * table that needs undo suffers from its lack.
     */
    private UndoCatalog undo() {
        try {
            Map<Integer, UndoCatalog.UndoSegment> segments = UndoSegments.read(source, catalog(), tablespaces());
            if (catalog().hasUndoTablespace || systemFile.number() == Containers.ROOT_FILE) {
                return new UndoCatalog(segments, "is not in the dictionary");
            }
            segments.keySet().removeIf(number -> number != UndoSegments.SYSTEM);
            Container root = siblings.root();
            if (root == null) {
                return new UndoCatalog(segments, "is the root container's, whose datafiles are not among the sources");
            }
            Map<Integer, UndoCatalog.UndoSegment> shared =
                    UndoSegments.read(source, root.catalog(), root.tablespaces());
            shared.remove(UndoSegments.SYSTEM);
            segments.putAll(shared);
            return new UndoCatalog(segments, "is not in the root container's dictionary");
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return new UndoCatalog(Map.of(), "cannot be found: " + e.problem());
        }
    }

    private Tablespaces tablespaces() {
        if (tablespaces == null) {
            tablespaces = new Tablespaces(source, catalog(), siblings::catalogs);
        }
        return tablespaces;
    }
}
