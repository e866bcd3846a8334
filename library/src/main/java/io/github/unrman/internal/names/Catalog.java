package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Refusal;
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
 */
public record Catalog(List<Container> all, @Nullable String chosen, boolean salvaged) {
    private static final String SEED = "PDB$SEED";
    private static final int MAX_LISTED = 20;

    /** A table and its container. */
    public record Entry(Container container, TableName table) {
        /** Its full name before it went into the recycle bin, if it did. */
        public String originalName() {
            return Names.dotted(container.name(), table.owner(), Names.original(table));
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
            throw Refusal.input(
                    "the sources hold no SYSTEM datafile, where the names of tables are kept. Add the backup"
                            + " that holds it, or list what is here with `unrman segments`");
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
        throw Refusal.usage(
                named.isEmpty()
                        ? "there is no container " + Identifiers.quote(chosen) + "; the sources hold "
                                + String.join(", ", names)
                        : "several containers are named " + chosen + "; give the files of only one");
    }

    /** Finds a table named as {@code [[PDB.]OWNER.]NAME}. */
    public Entry find(String typed) {
        List<String> parts = Identifiers.parse(typed);
        if (parts.size() > 3) {
            throw Refusal.usage("'" + typed + "' has too many parts; a table is named [[PDB.]OWNER.]NAME");
        }
        if (parts.size() < 3) {
            return find(parts.size() == 2 ? parts.get(0) : "", parts.get(parts.size() - 1));
        }
        if (chosen != null && !chosen.equals(parts.get(0))) {
            throw Refusal.usage("the table's name and --pdb name different containers; leave out one");
        }
        return new Catalog(all, parts.get(0), salvaged).find(parts.get(1), parts.get(2));
    }

    /** Refuses an owner that has no table. */
    public void requireOwner(String owner) {
        Set<String> owners = new TreeSet<>();
        entries().forEach(entry -> owners.add(entry.table().owner()));
        if (!owners.contains(owner)) {
            throw Refusal.usage("no table belongs to " + Identifiers.quote(owner) + "." + NearNames.offer(owner, owners)
                    + " `unrman tables` lists the tables");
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
        if (found.isEmpty()) {
            found = owned.stream()
                    .filter(entry -> Names.original(entry.table()).equals(name))
                    .toList();
        }
        if (found.isEmpty()) {
            String near = NearNames.offer(name, entries, entry -> Names.original(entry.table()), Entry::originalName);
            String unknown = "there is no table " + Names.dotted(owner, name) + "." + near;
            throw salvaged
                    ? Refusal.input(
                            unknown + " If its entry is lost, `unrman segments --salvage` may still find its rows")
                    : Refusal.usage(unknown + " `unrman tables` lists the tables");
        }
        if (found.size() > 1) {
            boolean oneContainer =
                    found.stream().map(Entry::container).distinct().count() == 1;
            throw Refusal.usage(Names.dotted(owner, name) + " fits " + found.size() + " tables: "
                    + found.stream().limit(MAX_LISTED).map(Entry::choice).collect(Collectors.joining(", "))
                    + ". Give one of these names" + (oneContainer ? "" : ", or choose the container with --pdb"));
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
                        : e.about("container " + container.name() + " (--pdb reads another one alone)");
            }
        }
        return entries;
    }
}
