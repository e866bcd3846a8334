package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds containers and tables by name. Containers are never merged.
 *
 * @param chosen the only container to look in
 * @param salvaged whether the dictionary may have lost rows, so that an unknown name need not be the user's mistake
 * @param gaps what the backups are known to lack
 */
public record TableFinder(List<Container> all, @Nullable String chosen, boolean salvaged, List<String> gaps) {
    public static final Remedy SEE_TABLES = Remedy.see(Setting.LIST_TABLES, "lists the tables");

    private static final String SEED = "PDB$SEED";
    private static final int MAX_LISTED = 20;

    /** A table and its container. */
    public record Entry(Container container, TableName table) {
        /** Its full name before it went into the recycle bin, if it did. */
        public String originalName() {
            return Names.dotted(container.name(), table.owner(), table.originalName());
        }

        public TableDefinition define() {
            return container.define(List.of(table)).get(0);
        }

        private String choice() {
            return table.dropped() == null
                    ? toString()
                    : this + " (dropped at " + table.dropped().time() + ")";
        }

        @Override
        public String toString() {
            return Names.dotted(container.name(), table.owner(), table.name());
        }
    }

    /** The chosen container, or else all but the seed. */
    public List<Container> containers() {
        if (all.isEmpty()) {
            throw Refusal.of(
                    Reason.NO_DICTIONARY,
                    "the sources hold no SYSTEM datafile, where the names of tables are kept"
                            + gaps.stream().map(gap -> ".\n" + gap).collect(Collectors.joining()),
                    Remedy.add("the backup that holds it"),
                    Remedy.see(Setting.LIST_SEGMENTS, "lists what is here"));
        }
        if (chosen == null) {
            return all.stream()
                    .filter(each -> all.size() == 1 || !each.name().equals(SEED))
                    .toList();
        }
        List<Container> named =
                all.stream().filter(each -> each.name().equals(chosen)).toList();
        if (named.size() == 1) {
            return named;
        }
        List<String> names = all.stream().map(Container::name).toList();
        if (names.equals(List.of(""))) {
            throw Refusal.usage("this database has no containers, so leave out " + Identifiers.quote(chosen));
        }
        throw named.isEmpty()
                ? Refusal.of(
                        Reason.NOT_FOUND,
                        "there is no container " + Identifiers.quote(chosen) + "; the sources hold "
                                + String.join(", ", names))
                : Refusal.of(
                        Reason.AMBIGUOUS, "several containers are named " + chosen + "; give the files of only one");
    }

    /** The parts of {@code [[PDB.]OWNER.]NAME}. */
    public static List<String> parts(String typed) {
        List<String> parts = Identifiers.parse(typed);
        if (parts.size() > 3) {
            throw Refusal.usage("'" + typed + "' has too many parts; a table is named [[PDB.]OWNER.]NAME");
        }
        return parts;
    }

    /** Finds a table by such a name. */
    public Entry find(String typed) {
        List<String> parts = parts(typed);
        if (parts.size() < 3) {
            return find(parts.size() == 2 ? parts.get(0) : "", parts.get(parts.size() - 1));
        }
        if (chosen != null && !chosen.equals(parts.get(0))) {
            throw Refusal.usage(
                    "the table's name is of another container than the chosen one", Remedy.omit(Setting.PDB));
        }
        return new TableFinder(all, parts.get(0), salvaged, gaps).find(parts.get(1), parts.get(2));
    }

    /** Refuses an owner that has no table. */
    public void requireOwner(String owner) {
        Set<String> owners = new TreeSet<>();
        entries().forEach(entry -> owners.add(entry.table().owner()));
        if (!owners.contains(owner)) {
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "no table belongs to " + Identifiers.quote(owner) + "." + NearNames.offer(owner, owners),
                    SEE_TABLES);
        }
    }

    private Entry find(String owner, String name) {
        List<Entry> entries = entries();
        List<Entry> owned = entries.stream()
                .filter(entry -> owner.isEmpty() || entry.table().owner().equals(owner))
                .toList();
        List<Entry> found = owned.stream()
                .filter(entry -> entry.table().name().equals(name))
                .toList();
        if (found.isEmpty() || owner.isEmpty() || containers().size() > 1) {
            // The table that is meant may be one whose name cannot be read, and the one found only its namesake.
            containers().forEach(container -> Obstacle.requireNone(container.unnamed()));
        }
        for (Entry entry : found.size() == 1 ? List.<Entry>of() : found.isEmpty() ? owned : found) {
            if (entry.container().mayBeRenamed(entry.table())) {
                throw Refusal.of(
                        Reason.NOT_CONSISTENT,
                        (found.isEmpty() ? "no table is" : "several tables are") + " named " + Names.dotted(owner, name)
                                + ", but DDL that undo cannot settle may have renamed " + entry,
                        Remedy.ADD_LOGS);
            }
        }
        if (found.isEmpty()) {
            found = owned.stream()
                    .filter(entry -> entry.table().originalName().equals(name))
                    .toList();
        }
        if (found.isEmpty()) {
            String near = NearNames.offer(name, entries, entry -> entry.table().originalName(), Entry::originalName);
            String unknown = "there is no table " + Names.dotted(owner, name) + "." + near;
            throw salvaged
                    ? Refusal.of(
                            Reason.NO_DICTIONARY,
                            unknown,
                            Remedy.see(
                                    Setting.LIST_SEGMENTS,
                                    "may still find its rows under salvage, if its entry is lost"))
                    : Refusal.of(Reason.NOT_FOUND, unknown, SEE_TABLES);
        }
        if (found.size() > 1) {
            boolean oneContainer =
                    found.stream().map(Entry::container).distinct().count() == 1;
            Refusal several = Refusal.of(
                    Reason.AMBIGUOUS,
                    Names.dotted(owner, name) + " fits " + found.size() + " tables: "
                            + found.stream()
                                    .limit(MAX_LISTED)
                                    .map(Entry::choice)
                                    .collect(Collectors.joining(", ")),
                    Remedy.other("Give one of these names"));
            throw oneContainer ? several : several.advising(Remedy.use(Setting.PDB, "to choose the container"));
        }
        return found.get(0);
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        List<Container> containers = containers();
        for (Container container : containers) {
            try {
                for (TableName table : container.names()) {
                    entries.add(new Entry(container, table));
                }
            } catch (Refusal e) {
                throw containers.size() == 1
                        ? e
                        : e.about("container " + container.name())
                                .advising(Remedy.use(Setting.PDB, "to read another one alone"));
            }
        }
        return entries;
    }
}
