package io.github.unrman.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which of a table's rows to take, and how far to trust them. */
final class RowOptions {
    private static final int ORDER = 30;

    @Option(
            names = "--partition",
            paramLabel = "NAME",
            order = ORDER,
            description = "Only this partition or subpartition. Repeat it, or use commas.")
    List<String> partitions = new ArrayList<>();

    @Option(
            names = "--as-stored",
            order = ORDER,
            description = "Take rows as the blocks hold them, committed or not, and count those in doubt.")
    boolean asStored;

    @Option(
            names = "--deleted",
            order = ORDER,
            description = "Take the deleted rows that the blocks still list, in place of the live ones.")
    boolean deleted;
}
