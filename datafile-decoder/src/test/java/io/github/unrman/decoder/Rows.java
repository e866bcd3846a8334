package io.github.unrman.decoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Split;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.ScanReport;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** A table read to its end, each value as text. */
public record Rows(List<String> columns, List<List<String>> values, List<String> rowIds, ScanReport report) {
    public static final ReadOptions AS_STORED = new ReadOptions(true, false, false, null, 1);
    public static final ReadOptions SALVAGE = new ReadOptions(false, true, false, null, 1);
    public static final ReadOptions DELETED = new ReadOptions(false, false, true, null, 1);

    public static Rows ofObject(BlockSource blocks, ReadOptions options, long objectId, String columns) {
        Database database = Database.open(blocks, options);
        return read(database, database.defineByObjectId(objectId, ColumnList.parse(columns), file -> true));
    }

    /** Reads the table of this name in the last container. */
    public static Rows ofTable(BlockSource blocks, ReadOptions options, String name) {
        Database database = Database.open(blocks, options);
        List<Container> containers = database.containers();
        return read(database, define(containers.get(containers.size() - 1), name));
    }

    public static Rows ofTable(BlockSource blocks, String name) {
        return ofTable(blocks, ReadOptions.DEFAULT, name);
    }

    public static List<Container> containers(BlockSource blocks) {
        return Database.open(blocks, ReadOptions.DEFAULT).containers();
    }

    public static Rows ofTable(BlockSource blocks, String container, String name) {
        Database database = Database.open(blocks, ReadOptions.DEFAULT);
        Container chosen = database.containers().stream()
                .filter(each -> each.name().equals(container))
                .findFirst()
                .orElseThrow();
        return read(database, define(chosen, name));
    }

    public static Refusal refusal(BlockSource blocks, String name) {
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> ofTable(blocks, name));
        assertThat(refusal).as("the refusal of " + name).isNotNull();
        return refusal;
    }

    public static TableDefinition define(Container container, String name) {
        List<TableName> names = container.names().stream()
                .filter(table -> table.name().equals(name))
                .toList();
        assertThat(names).as("tables named " + name).hasSize(1);
        return container.define(names).get(0);
    }

    public static Rows read(Database database, TableDefinition table) {
        List<Column> columns = table.columns().stream()
                .filter(column -> !column.virtual())
                .map(column -> new Column(
                        column.name(),
                        column.type(),
                        column.refusal() == null ? TypeMapping.of(column.type(), null) : ColumnType.Simple.STRING))
                .toList();
        TableScan scan = database.plan(table, columns);
        List<List<String>> values = new ArrayList<>();
        List<String> rowIds = new ArrayList<>();
        BlockSource blocks = database.blocks();
        TableReader reader = scan.reader(database.source(), batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<String> texts = new ArrayList<>();
                for (int column = 0; column < columns.size(); column++) {
                    texts.add(text(columns.get(column).type(), batch.vector(column), row));
                }
                values.add(texts);
                rowIds.add(batch.rowId(row));
            }
        });
        List<ScanCounts> tallies = new ArrayList<>();
        for (Split split : blocks.splits(scan.ranges(), 1 << 20)) {
            blocks.scan(split, reader);
            tallies.add(reader.finish());
        }
        return new Rows(columns.stream().map(Column::name).toList(), values, rowIds, scan.conclude(tallies));
    }

    /** Each row as its values joined by bars, with nothing for NULL. */
    public List<String> lines() {
        return values.stream()
                .map(row ->
                        row.stream().map(value -> value == null ? "" : value).collect(Collectors.joining("|")))
                .toList();
    }

    public static String text(ColumnType type, ColumnVector vector, int row) {
        if (vector.nulls()[row]) {
            return vector.badValues().stream().anyMatch(bad -> bad.row() == row) ? "BAD" : null;
        }
        if (vector instanceof BytesVector bytes) {
            byte[] value = Arrays.copyOfRange(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1]);
            return type == ColumnType.Simple.BYTE_ARRAY
                    ? HexFormat.of().formatHex(value)
                    : new String(value, StandardCharsets.UTF_8);
        }
        BigInteger number = vector instanceof WideDecimalVector wide
                ? new BigInteger(ByteBuffer.allocate(16)
                        .putLong(wide.high()[row])
                        .putLong(wide.low()[row])
                        .array())
                : BigInteger.valueOf(((LongVector) vector).values()[row]);
        if (type instanceof ColumnType.Timestamp timestamp) {
            Instant second = Instant.ofEpochSecond(
                    Math.floorDiv(number.longValue(), timestamp.unit().perSecond()));
            return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").format(second.atOffset(ZoneOffset.UTC));
        }
        int scale = type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0;
        return new BigDecimal(number, scale).stripTrailingZeros().toPlainString();
    }
}
