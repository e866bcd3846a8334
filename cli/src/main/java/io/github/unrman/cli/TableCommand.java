package io.github.unrman.cli;

import io.github.unrman.OpenOptions;
import io.github.unrman.Query;
import io.github.unrman.ScanOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** A command that reads the rows of a backup's tables. */
abstract class TableCommand extends BackupCommand {
    @Mixin
    final TableOptions table = new TableOptions();

    @Mixin
    final QueryOption query = new QueryOption();

    @Mixin
    final ColumnOptions columns = new ColumnOptions();

    @Mixin
    final RowOptions rows = new RowOptions();

    final OpenOptions openOptions(OpenOptions given) {
        return table.dictionary
                .applyTo(given)
                .charset(columns.charset)
                .asStored(rows.asStored)
                .deleted(rows.deleted);
    }

    final ScanOptions scanOptions(@Nullable Query parsed) {
        return columns.scanOptions().query(parsed).partitions(rows.partitions);
    }
}
