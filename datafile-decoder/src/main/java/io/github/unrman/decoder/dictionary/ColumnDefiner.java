package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.ColumnKey;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Objects;

/** Turns a table's col$ rows into the columns that its users see. */
record ColumnDefiner(DataDictionary dictionary, LobCatalog lobs, DefaultCatalog defaults, ObjectCatalog objects) {

    /** Whether nothing about a column could refuse an export. To save memory, a list of tables drops such rows. */
    static boolean isPlain(ColumnRow column, DataDictionary dictionary) {
        long traits = ColumnRow.BEING_DROPPED | ColumnRow.ENCRYPTED | ColumnRow.ADDED_WITH_DEFAULT | ColumnRow.GUARD;
        return !column.has(traits)
                && !column.has(ColumnRow.ATTRIBUTE | ColumnRow.SET_ID | ColumnRow.TYPE_ID)
                && !column.isLob()
                && column.position() >= 0
                && column.type().kind() != OracleType.Kind.OBJECT
                && hasKnownCharset(column, dictionary);
    }

    List<ColumnDefinition> define(long table, List<ColumnRow> rows) {
        return rows.stream()
                .filter(ColumnRow::isSelectable)
                .sorted(ColumnRow.DECLARED_ORDER)
                .map(row -> define(table, row, rows))
                .toList();
    }

    ObjectColumns objectsOf(long table, List<ColumnRow> all) {
        return new ObjectColumns(dictionary, objects, table, all, row -> stored(table, row, all));
    }

    private ColumnDefinition define(long table, ColumnRow row, List<ColumnRow> all) {
        LobCatalog.XmlRow xml = lobs.xml(table, row.internalNumber());
        OracleType type = xml == null ? row.type() : OracleType.of(OracleType.Kind.XMLTYPE);
        StoredColumn stored = null;
        Obstacle obstacle = null;
        boolean virtual = xml == null && row.isVirtual();
        if (!virtual) {
            try {
                if (type.kind() == OracleType.Kind.OBJECT) {
                    ObjectColumns.Defined object = objectsOf(table, all).column(row);
                    type = object.type();
                    stored = object.stored();
                } else {
                    stored = xml == null ? stored(table, row, all) : storedXml(table, xml, all);
                }
            } catch (Refusal e) {
                obstacle = Obstacle.of(e);
            }
        }
        return new ColumnDefinition(
                dictionary.text(row.name()),
                type,
                row.notNull(),
                row.has(ColumnRow.HIDDEN | ColumnRow.INVISIBLE),
                virtual,
                stored,
                obstacle);
    }

    private StoredColumn storedXml(long table, LobCatalog.XmlRow xml, List<ColumnRow> all) {
        OracleType.Kind kind = xml.binary() ? OracleType.Kind.BLOB : OracleType.Kind.CLOB;
        ColumnRow lob = all.stream()
                .filter(row ->
                        row.internalNumber() == xml.lobColumn() && row.type().kind() == kind)
                .findFirst()
                .orElseThrow(() -> Refusal.of(
                        Reason.UNSUPPORTED,
                        "it is object-relational XML, or binary XML of a registered schema, which cannot be read"));
        StoredColumn stored = stored(table, lob, all);
        return xml.binary() ? stored.encodedWith(dictionary.vocabulary()) : stored;
    }

    private StoredColumn stored(long table, ColumnRow row, List<ColumnRow> all) {
        ColumnKey key = row.has(ColumnRow.ENCRYPTED) ? dictionary.keys().of(table, row) : null;
        if (row.position() < 0) {
            throw Refusal.of(Reason.UNSUPPORTED, "it has no place in the stored row");
        }
        if (!hasKnownCharset(row, dictionary)) {
            throw Refusal.of(Reason.UNSUPPORTED, "its character set, number " + row.charsetId() + ", is not supported");
        }
        Obstacle.requireNone(row.isLob() ? lobs.obstacle(table, row.internalNumber()) : null);
        OracleCharset charset = Objects.requireNonNullElse(dictionary.charsetOf(row), OracleCharset.AL32UTF8);
        ColumnDefault absent = row.has(ColumnRow.ADDED_WITH_DEFAULT) ? absentValue(table, row, all) : null;
        return new StoredColumn(row.position(), charset, row.isLob(), absent, key, null, null);
    }

    private static boolean hasKnownCharset(ColumnRow column, DataDictionary dictionary) {
        return column.charsetId() == 0 || dictionary.charsetOf(column) != null;
    }

    private ColumnDefault absentValue(long table, ColumnRow row, List<ColumnRow> all) {
        DefaultCatalog.DefaultRow found = defaults.of(table, row.internalNumber());
        if (found == null || found.value() == null || row.isLob()) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "it was added with a default that older rows do not store, and the dictionary does"
                            + " not hold that value where it can be read");
        }
        List<ColumnRow> guards =
                all.stream().filter(column -> column.has(ColumnRow.GUARD)).toList();
        if (found.guardBit() < 0
                ? !row.notNull()
                : guards.size() != 1 || guards.get(0).position() < 0) {
            throw Refusal.of(
                    Reason.UNSUPPORTED, "it was added with a default, and nothing tells its NULLs from that default");
        }
        return new ColumnDefault(
                found.value(), found.guardBit() < 0 ? -1 : guards.get(0).position(), found.guardBit());
    }
}
