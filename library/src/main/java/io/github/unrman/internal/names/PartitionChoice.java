package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The partitions that a scan reads. */
public final class PartitionChoice {
    private PartitionChoice() {}

    public static List<String> names(TableDefinition table) {
        return table.partitions().stream()
                .flatMap(partition -> Stream.of(partition.parent(), partition.name()))
                .filter(name -> name != null && !name.isEmpty())
                .distinct()
                .toList();
    }

    /** The table with only the named partitions and subpartitions, or with all if none is named. */
    public static TableDefinition of(TableDefinition table, List<String> typed) {
        if (typed.isEmpty()) {
            return table;
        }
        Set<String> known = new LinkedHashSet<>(names(table));
        if (known.isEmpty()) {
            throw Refusal.usage("it is not partitioned", Remedy.omit(Setting.PARTITION));
        }
        Set<String> wanted = new LinkedHashSet<>(Names.all(typed));
        for (String name : wanted) {
            if (!known.contains(name)) {
                throw Refusal.of(
                        Reason.NOT_FOUND,
                        "there is no partition " + Identifiers.quote(name) + "." + NearNames.offer(name, known),
                        Remedy.see(Setting.LIST_PARTITIONS, "lists the partitions"));
            }
        }
        return table.restrictedTo(
                partition -> wanted.contains(partition.name()) || wanted.contains(partition.parent()));
    }
}
