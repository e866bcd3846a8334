package io.github.unrman.decoder.survey;

import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.lob.LobColumn;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.LobCandidates;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.Partition;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.value.OracleCharset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** A segment with the columns that the user gives for it. */
public final class DeclaredTable {
    private DeclaredTable() {}

    /** The LOB indexes are asked for only if a column may hold LOBs. */
    public static TableDefinition define(
            SegmentRef segment,
            List<DeclaredColumn> declared,
            ReadOptions options,
            Supplier<List<SegmentRef>> lobIndexes) {
        Map<Integer, LobStorage> lobs = new HashMap<>();
        List<DeclaredColumn> storedOrder = DeclaredColumn.inStoredOrder(declared);
        List<ColumnDefinition> columns = new ArrayList<>();
        for (DeclaredColumn column : declared) {
            OracleCharset charset = column.type().national()
                    ? OracleCharset.AL16UTF16
                    : Objects.requireNonNullElse(options.charset(), OracleCharset.AL32UTF8);
            StoredColumn stored =
                    new StoredColumn(storedOrder.indexOf(column), charset, LobColumn.isLob(column.type()), null);
            if (stored.lob()) {
                lobs.put(
                        stored.position(), LobStorage.among(new LobCandidates(segment.tablespace(), lobIndexes.get())));
            }
            columns.add(new ColumnDefinition(column.name(), column.type(), false, false, false, stored, null));
        }
        long objectId = Integer.toUnsignedLong(segment.dataObjectId());
        return new TableDefinition(
                new TableName("", "object " + objectId, objectId, false),
                columns,
                new RowLayout(Storage.HEAP, 0, 0, declared.size()),
                List.of(new Partition("", null, segment, null, Map.copyOf(lobs), null)),
                null,
                null);
    }
}
