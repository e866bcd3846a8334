package io.github.unrman.internal.sync;

import io.github.unrman.decoder.scan.RowDigest;
import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Digests of all that some columns' values depend on, but their stored bytes.
 *
 * @param keys for each stored column
 * @param extras what the rows' digest starts from: the columns that are not stored, such as the ROWID
 * @param all changes if the same blocks may give other rows
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record ColumnDigests(long[] keys, long extras, long all) {
    /** The ids tell the columns apart, and are asked for by their places. */
    static ColumnDigests of(
            TableDefinition table, List<Column> columns, IntToLongFunction ids, boolean badValuesAsNull) {
        Map<String, StoredColumn> stored = storedByName(table.columns());
        String zone = Objects.requireNonNull(table.origin()).timeZone();
        long[] keys = new long[columns.size()];
        int count = 0;
        long extras = 0;
        long all = table.layout().table();
        for (int i = 0; i < columns.size(); i++) {
            long id = ids.applyAsLong(i);
            StoredColumn column = stored.get(columns.get(i).name());
            if (column == null) {
                extras = RowDigest.mix(extras, id);
                all = RowDigest.mix(all, id);
            } else {
                long key = mix(mix(id, meaning(columns.get(i), zone, badValuesAsNull)), charsets(column));
                keys[count++] = key;
                all = withPlace(RowDigest.mix(all, key), column);
            }
        }
        return new ColumnDigests(Arrays.copyOf(keys, count), extras, all);
    }

    static Map<String, StoredColumn> storedByName(List<ColumnDefinition> declared) {
        Map<String, StoredColumn> stored = new HashMap<>();
        declared.forEach(column -> stored.compute(column.name(), (name, none) -> column.stored()));
        return stored;
    }

    static long mix(long seed, String text) {
        long digest = RowDigest.mix(RowDigest.mix(1, seed), text.length());
        for (int i = 0; i < text.length(); i++) {
            digest = RowDigest.mix(digest, text.charAt(i));
        }
        return digest;
    }

    private static long withPlace(long seed, StoredColumn column) {
        long digest = RowDigest.mix(seed, column.position());
        if (column.object() != null) {
            // An attribute that is dropped and added again has a new place, though no block changes.
            digest = column.columns().mapToLong(StoredColumn::position).reduce(digest, RowDigest::mix);
        }
        ColumnDefault absent = column.absentValue();
        if (absent != null) {
            digest = RowDigest.mix(RowDigest.mix(digest, absent.guardPosition()), absent.guardBit());
            for (byte each : absent.value()) {
                digest = RowDigest.mix(digest, each);
            }
        }
        return digest;
    }

    /** The type counts only where it may have turned values into nulls, or has a coordinate system, which no file keeps. */
    private static String meaning(Column column, @Nullable String zone, boolean badValuesAsNull) {
        OracleType.Kind kind = column.oracleType().kind();
        ColumnType type = column.type();
        StringJoiner words = new StringJoiner(" ", "(", ")").add(kind.name());
        words.add(kind == OracleType.Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE ? zone : "");
        if (type instanceof ColumnType.Geometry geometry) {
            words.add(Integer.toString(geometry.srid()));
        }
        if (badValuesAsNull) {
            words.add(type + (type instanceof ColumnType.Timestamp time && time.exact() ? " exact" : ""));
        }
        type.members().forEach(member -> words.add(meaning(member, zone, badValuesAsNull)));
        return words.toString();
    }

    private static String charsets(StoredColumn column) {
        StoredMembers object = column.object();
        return object == null
                ? column.charset().name()
                : object.members().stream().map(ColumnDigests::charsets).collect(Collectors.joining(" "));
    }
}
