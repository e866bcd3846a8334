package io.github.unrman.decoder.ddl;

import static io.github.unrman.decoder.ddl.SqlText.name;
import static io.github.unrman.decoder.ddl.TableDdl.when;

import io.github.unrman.model.schema.Partitioning;
import io.github.unrman.model.schema.Partitioning.Level;
import io.github.unrman.model.schema.Partitioning.Method;
import io.github.unrman.model.schema.Partitioning.Part;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The PARTITION BY clause of a table or index. */
final class PartitionDdl {
    private PartitionDdl() {}

    /** A table that is partitioned by reference names its foreign key, and gets its partitions from its parent. */
    static String of(Partitioning partitioning, String foreignKey) {
        Level level = partitioning.partitions();
        Level sublevel = partitioning.subpartitions();
        if (level.method() == Method.REFERENCE) {
            return "PARTITION BY REFERENCE (" + name(foreignKey) + ")";
        }
        StringBuilder text = new StringBuilder("PARTITION BY " + rule(level));
        if (sublevel != null) {
            text.append("\nSUBPARTITION BY ").append(rule(sublevel));
            text.append(
                    partitioning.template().isEmpty()
                            ? when(sublevel.defaultCount() > 0, " SUBPARTITIONS " + sublevel.defaultCount())
                            : " SUBPARTITION TEMPLATE"
                                    + list("SUBPARTITION", partitioning.template(), sublevel, null, ""));
        }
        return text + list("PARTITION", partitioning.parts(), level, sublevel, "");
    }

    private static String rule(Level level) {
        return level.method()
                + when(!level.columns().isEmpty(), " " + SqlText.names(level.columns()))
                + when(level.interval() != null, " INTERVAL (" + level.interval() + ")")
                + when(level.automatic(), " AUTOMATIC");
    }

    private static String list(String keyword, List<Part> parts, Level level, @Nullable Level sublevel, String indent) {
        StringJoiner list =
                new StringJoiner(",\n  " + indent, " (\n  " + indent, "\n" + indent + ")").setEmptyValue("");
        for (Part part : parts) {
            list.add(keyword + " " + name(part.name())
                    + when(
                            part.bound() != null,
                            " VALUES " + when(level.method() == Method.RANGE, "LESS THAN ") + "(" + part.bound() + ")")
                    + (sublevel == null ? "" : list("SUBPARTITION", part.subpartitions(), sublevel, null, "  ")));
        }
        return list.toString();
    }
}
