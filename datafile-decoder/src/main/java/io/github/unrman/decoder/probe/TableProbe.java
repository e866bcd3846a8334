package io.github.unrman.decoder.probe;

import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.xml.BinaryXml;
import io.github.unrman.model.Column;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BadValue;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.probe.Findings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Plans every user's table, and reads the start of some of each shape, as the backup holds them. */
public final class TableProbe {
    private static final int READ_PER_SHAPE = 20;
    private static final long READ_BYTES = 8 << 20;

    private final Database database;
    private final Findings found;
    private final Map<String, Integer> shapes = new HashMap<>();

    public TableProbe(Database database, Findings found) {
        this.database = database;
        this.found = found;
    }

    public void run(Container container) {
        List<TableDefinition> tables = found.attempt(
                "the tables can be defined",
                () -> container.define(container.names().stream()
                        .filter(name -> !name.oracleMaintained())
                        .toList()));
        if (tables != null) {
            tables.forEach(this::table);
        }
    }

    private void table(TableDefinition table) {
        String shape = table.layout().storage()
                + (table.partitioned() ? ", partitioned" : "")
                + (table.partitions().stream().anyMatch(part -> !part.lobs().isEmpty()) ? ", with LOBs" : "")
                + (table.columns().stream().anyMatch(column -> column.type().userType() != null)
                        ? ", with objects"
                        : "");
        found.count("tables", shape + (table.firstObstacle() == null ? "" : ", refused by its definition"));
        List<Column> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            if (column.stored() != null) {
                columns.add(new Column(column.name(), column.type(), TypeMapping.of(column.type(), null)));
            } else if (!column.virtual()) {
                found.count("refused columns, by type", column.type().kind());
            }
        }
        if (table.refusal() != null || columns.isEmpty()) {
            return;
        }
        TableScan scan = found.attempt("a table's extent maps and bitmaps add up", () -> database.plan(table, columns));
        if (scan != null && scan.bytes() > 0 && shapes.merge(shape, 1, Integer::sum) <= READ_PER_SHAPE) {
            found.check(
                    "a table's first rows can be read and, with no logs, shown to be committed",
                    () -> read(scan, this::countBadValues));
            ObjectProbe objects = new ObjectProbe(table, found);
            TableScan parts = objects.plan(database);
            if (parts != null) {
                found.check("the stored columns of objects can be read", () -> read(parts, objects::count));
            }
        }
    }

    private void read(TableScan scan, Consumer<ColumnBatch> rows) {
        List<Split> splits = database.blocks().splits(scan.ranges(), READ_BYTES);
        TableReader reader = scan.reader(database.source(), rows);
        splits.stream().limit(1).forEach(split -> database.blocks().scan(split, reader));
        List<ScanCounts> tallies = List.of(reader.finish());
        if (splits.size() > 1) {
            scan.concludeEarly(tallies);
        } else {
            scan.conclude(tallies);
        }
    }

    private void countBadValues(ColumnBatch batch) {
        for (int column = 0; column < batch.columns().size(); column++) {
            Object type = batch.columns().get(column).oracleType().kind();
            for (BadValue bad : batch.vector(column).badValues()) {
                found.count("bad values, by type", type);
                if (bad.reason().startsWith(BinaryXml.FAULT)) {
                    found.count("bad binary XML, by cause", bad.reason());
                }
            }
        }
    }
}
