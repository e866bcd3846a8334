package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.model.OracleType;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a table's col$ rows into the columns that its users see. */
final class ColumnDefiner {
    private final Dictionary dictionary;

    ColumnDefiner(Dictionary dictionary) {
        this.dictionary = dictionary;
    }

    /** Whether a column could be a reason to refuse its table. A list of tables keeps no others. */
    boolean needsAttention(ColumnRow column) {
        return column.has(ColumnRow.BEING_DROPPED) || (column.isUsers() && refusal(column) != null);
    }

    List<ColumnDefinition> define(List<ColumnRow> rows) {
        return rows.stream()
                .filter(ColumnRow::isUsers)
                .sorted(Comparator.comparingInt((ColumnRow row) -> row.number() > 0 ? row.number() : Integer.MAX_VALUE)
                        .thenComparingInt(ColumnRow::internalNumber))
                .map(this::define)
                .toList();
    }

    private ColumnDefinition define(ColumnRow row) {
        OracleCharset charset = Objects.requireNonNullElse(dictionary.charsetOf(row), OracleCharset.AL32UTF8);
        return new ColumnDefinition(
                dictionary.text(row.name()),
                row.type(),
                row.notNull(),
                row.has(ColumnRow.INVISIBLE),
                isVirtual(row) ? null : new StoredColumn(row.position(), charset),
                refusal(row));
    }

    private static boolean isVirtual(ColumnRow row) {
        return row.position() < 0 && row.has(ColumnRow.VIRTUAL) && row.type().kind() != OracleType.Kind.OBJECT;
    }

    private @Nullable String refusal(ColumnRow row) {
        if (isVirtual(row)) {
            return null;
        }
        if (row.has(ColumnRow.ENCRYPTED)) {
            return "it is encrypted, and encrypted columns cannot be read";
        }
        if (row.type().kind() == OracleType.Kind.OBJECT || row.position() < 0) {
            return "it is of an object, collection, REF or opaque type, which cannot be read";
        }
        if (row.has(ColumnRow.STORED_AS_LOB)) {
            return "it is stored as a LOB, which is not supported";
        }
        if (row.has(ColumnRow.ADDED_WITH_DEFAULT)) {
            return "it was added with a default that older rows do not store, which is not supported";
        }
        if (row.charsetId() != 0 && dictionary.charsetOf(row) == null) {
            return "its character set, number " + row.charsetId() + ", is not supported; --charset can name another";
        }
        return null;
    }
}
