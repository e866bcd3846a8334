package io.github.unrman.internal.batch;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.names.NearNames;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.names.TablePattern;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.partition.FolderKey;
import io.github.unrman.internal.scan.ColumnPatterns;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides by their names which tables a batch is to take. */
final class TableChoice {
    private static final List<TablePattern> ALL = TablePattern.parse(List.of("*"), false);

    private final List<TablePattern> schemas;
    private final List<TablePattern> tables;
    private final List<TablePattern> skipped;
    private final ColumnPatterns columns;
    private final @Nullable FolderKey folderKey;
    private boolean folderKeyFound;
    private final Set<TablePattern> unmatched = new LinkedHashSet<>();
    private final Set<String> owners = new TreeSet<>();

    TableChoice(Options options) {
        schemas = TablePattern.parse(options.get(Option.SCHEMAS), true);
        tables = TablePattern.parse(options.get(Option.TABLES), false);
        skipped = TablePattern.parse(options.get(Option.SKIP), false);
        columns = new ColumnPatterns(options);
        String partitionBy = options.find(Option.PARTITION_BY);
        folderKey = partitionBy == null ? null : FolderKey.parse(partitionBy);
        // One with a wildcard may well fit no table tonight.
        skipped.stream().filter(TablePattern::namesTable).forEach(unmatched::add);
        unmatched.addAll(this.schemas);
        unmatched.addAll(this.tables);
    }

    /** The containers of the catalog, and the seed if a pattern names it. */
    public List<Container> containers(TableFinder catalog) {
        List<Container> usual = catalog.containers();
        return catalog.all().stream()
                .filter(container -> usual.contains(container)
                        || (catalog.chosen() == null
                                && Stream.concat(schemas.stream(), tables.stream())
                                        .anyMatch(pattern -> pattern.namesContainer(container.name()))))
                .toList();
    }

    boolean takes(String container, TableName table) {
        owners.add(table.owner());
        List<TablePattern> skipping = fitting(skipped, container, table);
        skipping.forEach(unmatched::remove);
        List<TablePattern> bySchema = fitting(schemas, container, table);
        if (table.dropped() != null || (bySchema.isEmpty() && !schemas.isEmpty())) {
            return false;
        }
        bySchema.forEach(unmatched::remove);
        List<TablePattern> byName = fitting(tables, container, table);
        boolean taken = (tables.isEmpty() || !byName.isEmpty())
                && (!OracleTables.includes(table)
                        || Stream.concat(bySchema.stream(), byName.stream()).anyMatch(TablePattern::namesOwner));
        if (taken) {
            byName.forEach(unmatched::remove);
        }
        return taken && skipping.isEmpty();
    }

    ColumnPatterns columns() {
        return columns;
    }

    /** Notes which patterns a table has columns for. Tells whether its files go into folders by one of them. */
    boolean admit(String container, TableDefinition table) {

        List<String> excluded = columns.applyTo(Options.NONE, container, table.name(), table.columns())
                .get(Option.EXCLUDE);
        boolean keyed = folderKey != null
                && !excluded.contains(Identifiers.quote(folderKey.column()))
                && table.columns().stream()
                        .anyMatch(column -> !column.virtual() && column.name().equals(folderKey.column()));
        folderKeyFound |= keyed;
        return keyed;
    }

    boolean takesWholeSchemas() {
        return tables.isEmpty();
    }

    boolean namesOutright(String container, TableName table) {
        return fitting(tables, container, table).stream().anyMatch(TablePattern::namesTable);
    }

    /** Why a container may have a table that is wanted and that its names do not give, or null. */
    @Nullable
    Obstacle omission(Container container) {
        String within = container.name();
        List<TableName> names = container.names();
        List<TablePattern> bySchema = orAll(schemas, within);
        // A full name that fits one table wants no other table.
        List<TablePattern> byName = orAll(tables, within).stream()
                .filter(pattern -> !pattern.namesOwner()
                        || !pattern.namesTable()
                        || names.stream()
                                        .filter(name -> name.dropped() == null && pattern.fits(within, name))
                                        .count()
                                != 1)
                .toList();
        if (bySchema.isEmpty() || byName.isEmpty()) {
            return null;
        }
        if (container.unnamed() != null) {
            return container.unnamed();
        }
        for (TableName table : names) {
            if (container.mayBeRenamed(table)
                    && (isLeftOutForItsName(within, table) || hasNamesake(table, names))
                    && wantsOwner(bySchema, byName, table)) {
                return new Obstacle(
                        Reason.NOT_CONSISTENT,
                        "a table may be missing, as DDL that undo cannot settle may have "
                                + (table.dropped() == null ? "renamed " : "dropped ")
                                + Names.dotted(within, table.owner(), table.originalName()));
            }
        }
        return container.mayLackDroppedTable()
                ? new Obstacle(
                        Reason.NOT_CONSISTENT,
                        "a table may be missing, as DDL that undo cannot settle may have dropped one during the backup")
                : null;
    }

    /** The blocks of obj$ can be copied on either side of a swap of names. */
    static boolean hasNamesake(TableName table, List<TableName> names) {
        return names.stream()
                .anyMatch(other -> other.objectId() != table.objectId()
                        && other.name().equals(table.name())
                        && other.owner().equals(table.owner()));
    }

    /** One that is skipped outright is not wanted, whatever it was called. */
    private boolean isLeftOutForItsName(String container, TableName table) {
        List<TablePattern> skipping = fitting(skipped, container, table);
        return skipping.stream().noneMatch(TablePattern::namesTable)
                && (table.dropped() != null
                        || !skipping.isEmpty()
                        || fitting(orAll(tables, container), container, table).isEmpty());
    }

    private static boolean wantsOwner(List<TablePattern> bySchema, List<TablePattern> byName, TableName table) {
        Predicate<TablePattern> fits = pattern -> pattern.fitsOwner(table);
        return bySchema.stream().anyMatch(fits)
                && byName.stream().anyMatch(fits)
                && (!OracleTables.includes(table)
                        || Stream.concat(bySchema.stream(), byName.stream())
                                .anyMatch(fits.and(TablePattern::namesOwner)));
    }

    /** Those that bear on a container, where none given stands for all tables. */
    private static List<TablePattern> orAll(List<TablePattern> patterns, String container) {
        return patterns.isEmpty()
                ? ALL
                : patterns.stream()
                        .filter(pattern -> pattern.fitsContainer(container))
                        .toList();
    }

    /** Refuses a name or pattern that no table has fitted, since it is likely to be mistyped. */
    public void requireAllMatched() {
        if (!unmatched.isEmpty()) {
            TablePattern first = unmatched.iterator().next();
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    (schemas.contains(first)
                            ? "no table belongs to " + first + "." + NearNames.offer(first.toString(), owners)
                            : "no table fits " + first + "."),
                    TableFinder.SEE_TABLES);
        }
    }

    void requireColumns() {
        columns.requireAllUsed();
        if (folderKey != null && !folderKeyFound) {
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "no table has a column " + Identifiers.quote(folderKey.column()) + " to name folders by");
        }
    }

    private static List<TablePattern> fitting(List<TablePattern> patterns, String container, TableName table) {
        return patterns.stream()
                .filter(pattern -> pattern.fits(container, table))
                .toList();
    }
}
