package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.xml.Vocabulary;
import io.github.unrman.model.UserType.Form;
import java.io.Serializable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values are stored.
 *
 * @param position its place in the stored row, from 0
 * @param charset that of its text; for a LOB, that of the database or the national one
 * @param lob whether the row holds a locator in place of the value, as it does for long strings too
 * @param absentValue what rows from before the column was added have in it
 * @param key null unless it is encrypted
 * @param object null unless it is an object or a collection
 * @param xml null unless it is binary XML
 */
public record StoredColumn(
        int position,
        OracleCharset charset,
        boolean lob,
        @Nullable ColumnDefault absentValue,
        @Nullable ColumnKey key,
        @Nullable StoredMembers object,
        @Nullable Vocabulary xml)
        implements Serializable {

    public StoredColumn(int position, OracleCharset charset, boolean lob, @Nullable ColumnDefault absentValue) {
        this(position, charset, lob, absentValue, null, null, null);
    }

    /** The same column, at another position and with other parts. */
    public StoredColumn with(int otherPosition, @Nullable StoredMembers parts) {
        return new StoredColumn(otherPosition, charset, lob, absentValue, key, parts, xml);
    }

    /** The same column, as binary XML. */
    public StoredColumn encodedWith(Vocabulary vocabulary) {
        return new StoredColumn(position, charset, lob, absentValue, key, object, vocabulary);
    }

    /** The same column in a copy of its row that stands so many places further. */
    public StoredColumn shifted(int places) {
        return with(position < 0 ? position : position + places, object == null ? null : object.shifted(places));
    }

    /** Those of its own row that it is spread over, itself included. */
    public Stream<StoredColumn> columns() {
        Stream<StoredColumn> own = position < 0 ? Stream.empty() : Stream.of(this);
        return object == null || object.type().form() != Form.OBJECT
                ? own
                : Stream.concat(own, object.members().stream().flatMap(StoredColumn::columns));
    }

    /** Those of the nested tables that it is or has as attributes. */
    public Stream<TableDefinition> storageTables() {
        return columns().flatMap(column -> Stream.ofNullable(column.object == null ? null : column.object.elements()));
    }

    /** Whether its value can change while its row stays as it is. */
    public boolean reachesOutsideRow() {
        return columns().anyMatch(StoredColumn::lob)
                || storageTables().findAny().isPresent();
    }
}
