package io.github.unrman.internal.sync;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.batch.Batch;
import io.github.unrman.internal.batch.BatchTables;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables that a lake holds from earlier runs, and which of them the database has lost. */
final class HeldTables {
    private final Lake lake;
    private final Map<Batch.Held, String> paths = new LinkedHashMap<>();

    HeldTables(Lake lake) {
        this.lake = lake;
        for (String path : lake.paths()) {
            // A part with a hyphen is a digest of a name that no file can have.
            Stamp stamp = path.contains("-") ? Stamp.in(lake.table(path).properties()) : null;
            List<String> parts = stamp == null ? List.of(path.split("/", -1)) : partsOf(stamp.origin());
            int last = parts.size() - 1;
            paths.put(
                    new Batch.Held(
                            last < 2 ? "" : parts.get(0),
                            new TableName(parts.get(last - 1), parts.get(last), 0, false)),
                    path);
        }
    }

    List<Batch.Held> all() {
        return List.copyOf(paths.keySet());
    }

    /**
     * The full names of those of some tables that came from this database, and are not in it now.
     *
     * @param exported by container
     */
    List<String> dropped(List<Batch.Held> chosen, Map<String, BatchTables> exported, Repository repository) {
        Map<String, Set<List<String>>> present = new HashMap<>();
        exported.forEach((name, tables) -> {
            Container container = tables.snapshot().container(name);
            if (container != null && container.unnamed() == null) {
                present.put(
                        name,
                        container.names().stream()
                                .map(table -> List.of(table.owner(), table.name()))
                                .collect(Collectors.toSet()));
            }
        });
        Snapshot snapshot = repository.snapshot();
        long dbid = snapshot.blocks().database().dbid();
        boolean seesAll = !repository.options().isSet(Option.PDB)
                && snapshot.tables().gaps().isEmpty();
        List<String> dropped = new ArrayList<>();
        for (Batch.Held table : chosen) {
            Set<List<String>> names = present.get(table.container());
            boolean gone = names == null
                    ? seesAll && snapshot.container(table.container()) == null
                    : !names.contains(List.of(table.name().owner(), table.name().name()));
            Stamp stamp = gone
                    ? Stamp.in(
                            lake.table(Objects.requireNonNull(paths.get(table))).properties())
                    : null;
            if (stamp != null && stamp.origin().dbid() == dbid) {
                dropped.add(stamp.origin().toString());
            }
        }
        return dropped;
    }

    private static List<String> partsOf(TableOrigin origin) {
        List<String> parts = new ArrayList<>(List.of(origin.container()));
        parts.addAll(Identifiers.parse(origin.table()));
        return parts;
    }
}
