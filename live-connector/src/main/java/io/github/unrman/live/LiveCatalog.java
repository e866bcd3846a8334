package io.github.unrman.live;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.VectorImage;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Looks tables up in the dictionary views. */
public final class LiveCatalog implements AutoCloseable {
    private static final String MOMENT = """
            SELECT name, dbid, current_scn, TO_CHAR(SYSDATE, 'YYYY-MM-DD HH24:MI:SS'),
              CASE WHEN cdb = 'YES' THEN SYS_CONTEXT('USERENV', 'CON_NAME') END, SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')
            FROM v$database""";
    private static final String COLUMNS = """
            SELECT column_name, data_type, data_type_owner, data_length, data_precision, data_scale, char_length, char_used,
              nullable, hidden_column, virtual_column
            FROM all_tab_cols WHERE owner = ? AND table_name = ? AND user_generated = 'YES'
            ORDER BY column_id NULLS LAST, internal_column_id""";
    private static final String HEAP =
            "SELECT 1 FROM all_tables WHERE owner = ? AND table_name = ? AND iot_type IS NULL";

    private final Session session;

    private record Moment(String database, long dbid, long scn, LocalDateTime time, String container, String schema) {}

    public LiveCatalog(Server server) {
        session = new Session(server);
    }

    /** Finds {@code [[PDB.]OWNER.]NAME}. The SCN is taken first, so that Oracle refuses rows if the columns then change. */
    public synchronized LiveTable table(String typed) {
        List<String> parts = Identifiers.parse(typed);
        Moment now = session.list(MOMENT, LiveCatalog::moment).get(0);
        if (parts.size() > 3 || (parts.size() == 3 && !parts.get(0).equals(now.container()))) {
            throw Refusal.usage(
                    "'" + typed + "' is not in the container that the URL leads to; name the table as OWNER.NAME");
        }
        String owner = parts.size() == 1 ? now.schema() : parts.get(parts.size() - 2);
        String name = parts.get(parts.size() - 1);
        List<LiveTable.Declared> columns = session.list(COLUMNS, LiveCatalog::column, owner, name);
        if (columns.isEmpty()) {
            throw Refusal.usage("this user sees no table " + Identifiers.quote(owner) + "." + Identifiers.quote(name));
        }
        boolean heap = !session.list(HEAP, row -> true, owner, name).isEmpty();
        LiveTable table = new LiveTable(
                now.database(), now.dbid(), now.container(), now.scn(), now.time(), owner, name, columns, heap);
        columns.replaceAll(column -> column.type().kind() == Kind.VECTOR ? withFormat(table, column) : column);
        return table;
    }

    /** Parts of a table that together hold each of its rows once. */
    public synchronized List<RowRange> ranges(LiveTable table, long splitBytes) {
        return table.hasRowIds() ? RowRange.of(session, table, splitBytes) : List.of(RowRange.ALL);
    }

    @Override
    public synchronized void close() {
        session.close();
    }

    /** As in a backup, the first stored value tells the type of the elements. */
    private LiveTable.Declared withFormat(LiveTable table, LiveTable.Declared column) {
        String name = LiveTable.quoted(column.name());
        OracleValues values = session.server.values();
        List<byte[]> images = session.list(
                "SELECT " + name + " FROM " + table.source() + " WHERE " + name
                        + " IS NOT NULL FETCH FIRST 1 ROWS ONLY",
                row -> Objects.requireNonNull(values.stored(values.unwrap(row), 1)));
        if (images.isEmpty()) {
            return column;
        }
        byte[] image = images.get(0);
        OracleType type = OracleType.vector(
                VectorImage.formatOf(Arrays.copyOf(image, image.length + ValueDecoder.SLACK), 0, image.length));
        return new LiveTable.Declared(
                column.name(), type, column.notNull(), column.invisible(), column.virtual(), null);
    }

    private static Moment moment(ResultSet row) throws SQLException {
        return new Moment(
                row.getString(1),
                row.getLong(2),
                row.getLong(3),
                LocalDateTime.parse(row.getString(4).replace(' ', 'T')),
                Objects.toString(row.getString(5), ""),
                row.getString(6));
    }

    private static LiveTable.Declared column(ResultSet row) throws SQLException {
        OracleType type = type(row);
        // The view calls an XMLTYPE virtual, since a hidden column holds its content.
        boolean virtual = row.getString("virtual_column").equals("YES") && row.getString("data_type_owner") == null;
        return new LiveTable.Declared(
                row.getString("column_name"),
                type,
                row.getString("nullable").equals("N"),
                row.getString("hidden_column").equals("YES"),
                virtual,
                type.kind() == Kind.OBJECT ? "its type " + row.getString("data_type") + " cannot be exported" : null);
    }

    private static OracleType type(ResultSet row) throws SQLException {
        String name = row.getString("data_type");
        if (row.getString("data_type_owner") != null && !name.equals("XMLTYPE")) {
            return OracleType.of(Kind.OBJECT);
        }
        String precision = row.getString("data_precision");
        String scale = row.getString("data_scale");
        String size = switch (name) {
            case "NUMBER" ->
                precision == null && scale == null
                        ? ""
                        : "(" + Objects.toString(precision, "*") + "," + Objects.toString(scale, "0") + ")";
            case "FLOAT" -> "(" + precision + ")";
            case "VARCHAR2", "CHAR" ->
                "(" + row.getInt("char_length") + ("C".equals(row.getString("char_used")) ? " CHAR)" : ")");
            case "NVARCHAR2", "NCHAR" -> "(" + row.getInt("char_length") + ")";
            case "RAW", "UROWID" -> "(" + row.getInt("data_length") + ")";
            default -> "";
        };
        try {
            return ColumnList.parse("C " + name + size).get(0).type();
        } catch (Refusal unknown) {
            return OracleType.of(Kind.OBJECT);
        }
    }
}
