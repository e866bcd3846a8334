package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FilteredScanTest extends WrittenTest {
    @Test
    void everyScanThatIsMadeFromAFilteredOneKeepsTheFilter() {
        var db = database(0);
        db.table("APP.T", "ID NUMBER(9)").rows(10, i -> new Object[] {i});
        Database database = Database.open(write(db), ReadOptions.DEFAULT);
        var containers = database.containers();
        TableDefinition table = Rows.define(containers.get(containers.size() - 1), "T");
        List<Column> columns = List.of(new Column("ID", table.column("ID").type(), ColumnType.Simple.INT64));
        AtomicInteger filtered = new AtomicInteger();
        TableScan scan = database.plan(table, columns).filteredBy((file, number, block) -> {
            filtered.incrementAndGet();
            return block;
        });
        Checkpoint moment = scan.checkpoint();

        for (TableScan made : List.of(
                scan.of(columns),
                scan.shares(Long.MAX_VALUE, () -> {}).get(0),
                scan.byRange(1L << 32).values().iterator().next(),
                scan.without(new BlockSet()),
                scan.atOwnCheckpoint(moment),
                scan.noLaterThan(new Checkpoint(moment.scn() - 1, moment.time())))) {
            filtered.set(0);
            TableReader reader = made.reader(database.source(), batch -> {});
            database.blocks().scanAll(made.ranges(), reader);
            assertThat(filtered).hasPositiveValue();
        }
    }
}
