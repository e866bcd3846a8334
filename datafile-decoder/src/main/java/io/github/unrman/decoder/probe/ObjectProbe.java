package io.github.unrman.decoder.probe;

import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.UserType.Form;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.probe.Findings;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts what would settle how objects are stored: which null indicator is whose, and how a VARRAY's value starts. */
final class ObjectProbe {
    private static final int MOST_INDICATOR_BYTES = 8;

    private final TableDefinition table;
    private final Findings found;
    private final List<StoredColumn> parts;
    private final List<Integer> positions;

    ObjectProbe(TableDefinition table, Findings found) {
        this.table = table;
        this.found = found;
        parts = table.columns().stream()
                .flatMap(column -> Stream.ofNullable(column.stored()))
                .filter(stored -> stored.object() != null)
                .map(stored -> Objects.requireNonNullElse(
                        Objects.requireNonNull(stored.object()).row(), stored))
                .distinct()
                .flatMap(StoredColumn::columns)
                .toList();
        positions = parts.stream().map(StoredColumn::position).toList();
    }

    /** The table with only the stored columns of its objects and collections, each as plain bytes; or null if it has none. */
    @Nullable
    TableScan plan(Database database) {
        List<ColumnDefinition> plain = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (StoredColumn part : parts) {
            Column column = new Column("C" + plain.size(), OracleType.of(Kind.RAW), Simple.BYTE_ARRAY);
            StoredColumn bytes = new StoredColumn(part.position(), part.charset(), false, null);
            plain.add(new ColumnDefinition(column.name(), column.oracleType(), false, false, false, bytes, null));
            columns.add(column);
        }
        return parts.isEmpty()
                ? null
                : database.plan(
                        new TableDefinition(
                                table.name(), plain, table.layout(), table.partitions(), table.origin(), null),
                        columns);
    }

    void count(ColumnBatch batch) {
        for (int i = 0; i < parts.size(); i++) {
            StoredMembers object = parts.get(i).object();
            BytesVector values = (BytesVector) batch.vector(i);
            for (int row = 0; object != null && row < batch.rowCount(); row++) {
                int from = values.offsets()[row];
                int length = values.offsets()[row + 1] - from;
                if (object.type().form() == Form.OBJECT) {
                    String bits = length == 0 ? "NULL" : hex(values, from, Math.min(length, MOST_INDICATOR_BYTES));
                    found.count(
                            "null indicators, and which objects are empty, depth first",
                            bits + " " + empties(object, batch, row));
                } else if (object.type().form() == Form.VARRAY && length > 1) {
                    found.count(
                            "the first two bytes of VARRAYs",
                            hex(values, from, 2) + (parts.get(i).lob() ? ", with a LOB" : ""));
                }
            }
        }
    }

    private String empties(StoredMembers object, ColumnBatch batch, int row) {
        boolean empty = object.members().stream()
                .flatMap(StoredColumn::columns)
                .allMatch(
                        part -> batch.vector(positions.indexOf(part.position())).nulls()[row]);
        return object.members().stream()
                .flatMap(member -> Stream.ofNullable(member.object()))
                .filter(inner -> inner.type().form() == Form.OBJECT)
                .map(inner -> empties(inner, batch, row))
                .collect(Collectors.joining("", empty ? "(empty" : "(set", ")"));
    }

    private static String hex(BytesVector values, int from, int length) {
        return HexFormat.of().formatHex(values.data(), from, from + length);
    }
}
