package io.github.unrman.live;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.VectorImage;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks tables up in the dictionary views. */
public final class LiveCatalog implements AutoCloseable {
    private static final String PLACE = """
            SELECT UPPER(SYS_CONTEXT('USERENV', 'DB_NAME')), TO_CHAR(SYSDATE, 'YYYY-MM-DD HH24:MI:SS'),
              CASE WHEN SYS_CONTEXT('USERENV', 'CON_ID') <> '0' THEN SYS_CONTEXT('USERENV', 'CON_NAME') END,
              SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')
            FROM dual""";
    private static final String MOMENT = "SELECT name, dbid, current_scn FROM v$database";
    private static final String SYNONYM =
            "SELECT table_owner, table_name, db_link FROM all_synonyms WHERE owner = ? AND synonym_name = ?";
    private static final String COLUMNS = """
            SELECT column_name, data_type, data_type_owner, data_length, data_precision, data_scale, char_length, char_used,
              nullable, hidden_column, virtual_column
            FROM all_tab_cols WHERE owner = ? AND table_name = ? AND user_generated = 'YES'
            ORDER BY column_id NULLS LAST, internal_column_id""";
    private static final String HEAP =
            "SELECT 1 FROM all_tables WHERE owner = ? AND table_name = ? AND iot_type IS NULL";

    private final QuerySession session;

    private record Place(String database, LocalDateTime time, String container, String schema) {}

    private record Moment(String database, long dbid, long scn) {}

    private record ObjectName(String owner, String name) {
        @Override
        public String toString() {
            return Identifiers.quote(owner) + "." + Identifiers.quote(name);
        }
    }

    public LiveCatalog(JdbcServer server) {
        session = new QuerySession(server);
    }

    /** Finds {@code [[PDB.]OWNER.]NAME}. The SCN is taken first, so that Oracle refuses rows if the columns then change. */
    public synchronized ServerTable table(String typed) {
        if (session.server.isPostgres()) {
            throw Refusal.usage("PostgreSQL can be loaded into, but only Oracle can be exported from");
        }
        List<String> parts = Identifiers.parse(typed);
        List<Moment> seen =
                session.listIfPermitted(MOMENT, row -> new Moment(row.getString(1), row.getLong(2), row.getLong(3)));
        Place place = session.list(PLACE, LiveCatalog::place).get(0);
        Moment now = seen == null ? new Moment(place.database(), 0, 0) : seen.get(0);
        if (parts.size() > 3 || (parts.size() == 3 && !parts.get(0).equals(place.container()))) {
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "'" + typed + "' is not in the container that the URL leads to",
                    Remedy.other("Name the table as OWNER.NAME"));
        }
        ObjectName asked = new ObjectName(
                parts.size() == 1 ? place.schema() : parts.get(parts.size() - 2), parts.get(parts.size() - 1));
        ObjectName found = resolve(asked, parts.size() == 1);
        List<ColumnDefinition> columns = columns(found);
        boolean heap =
                !session.list(HEAP, row -> true, found.owner(), found.name()).isEmpty();
        ServerTable table = new ServerTable(
                now.database(),
                now.dbid(),
                place.container(),
                now.scn(),
                place.time(),
                found.owner(),
                found.name(),
                columns,
                heap);
        return withVectorFormats(mayFlashBack(table) ? table : table.withoutScn());
    }

    /** Follows synonyms as Oracle does: the schema's own object, then its synonym, then a public one. */
    private ObjectName resolve(ObjectName asked, boolean unqualified) {
        Set<ObjectName> passed = new HashSet<>();
        ObjectName name = asked;
        while (columns(name).isEmpty()) {
            ObjectName target = synonym(name);
            if (target == null && unqualified && passed.isEmpty()) {
                target = synonym(new ObjectName("PUBLIC", name.name()));
            }
            if (target == null || !passed.add(name)) {
                throw Refusal.of(
                        Reason.NOT_FOUND,
                        "this user sees no table " + name
                                + (name.equals(asked) ? "" : ", for which " + asked + " stands"));
            }
            name = target;
        }
        return name;
    }

    private @Nullable ObjectName synonym(ObjectName name) {
        Results.Reading<ObjectName> target = row -> {
            if (row.getString(3) != null) {
                throw Refusal.usage(
                        name + " stands for a table behind a database link",
                        Remedy.other("Connect to the database that holds it"));
            }
            return new ObjectName(row.getString(1), row.getString(2));
        };
        List<ObjectName> found = session.list(SYNONYM, target, name.owner(), name.name());
        return found.isEmpty() ? null : found.get(0);
    }

    private List<ColumnDefinition> columns(ObjectName table) {
        return session.list(COLUMNS, LiveCatalog::column, table.owner(), table.name());
    }

    private boolean mayFlashBack(ServerTable table) {
        return table.hasScn()
                && session.listIfPermitted("SELECT 1 FROM " + table.source() + " WHERE 1 = 0", row -> true) != null;
    }

    private ServerTable withVectorFormats(ServerTable table) {
        table.columns().replaceAll(column -> column.type().kind() == Kind.VECTOR ? withFormat(table, column) : column);
        return table;
    }

    /** Parts of a table that together hold each of its rows once. */
    public synchronized List<RowRange> ranges(ServerTable table, long splitBytes) {
        return table.hasRowIds() && table.hasScn() ? RowRange.of(session, table, splitBytes) : List.of(RowRange.ALL);
    }

    /** It works in this catalog's session, so it is for one thread. */
    public Cursor cursor(ServerTable table, String column) {
        return new Cursor(session, table, column);
    }

    @Override
    public synchronized void close() {
        session.close();
    }

    /** As in a backup, the first stored value tells the type of the elements. */
    private ColumnDefinition withFormat(ServerTable table, ColumnDefinition column) {
        String name = ServerTable.quoted(column.name());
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
        return column.withType(type);
    }

    private static Place place(ResultSet row) throws SQLException {
        return new Place(
                row.getString(1),
                LocalDateTime.parse(row.getString(2).replace(' ', 'T')),
                Objects.toString(row.getString(3), ""),
                row.getString(4));
    }

    private static ColumnDefinition column(ResultSet row) throws SQLException {
        OracleType type = type(row);
        // The view calls an XMLTYPE virtual, since a hidden column holds its content.
        boolean virtual = row.getString("virtual_column").equals("YES") && row.getString("data_type_owner") == null;
        return new ColumnDefinition(
                row.getString("column_name"),
                type,
                row.getString("nullable").equals("N"),
                row.getString("hidden_column").equals("YES"),
                virtual,
                null,
                type.kind() == Kind.OBJECT
                        ? new Obstacle(
                                Reason.UNSUPPORTED, "its type " + row.getString("data_type") + " cannot be exported")
                        : null);
    }

    private static OracleType type(ResultSet row) throws SQLException {
        String name = row.getString("data_type");
        if (row.getString("data_type_owner") != null && !name.equals("XMLTYPE")) {
            return OracleType.of(Kind.OBJECT);
        }
        String precision = row.getString("data_precision");
        String scale = row.getString("data_scale");
        // A view's NULL AS x has length 0, which no DDL takes.
        int characters = Math.max(1, row.getInt("char_length"));
        String size = switch (name) {
            case "NUMBER" ->
                precision == null && scale == null
                        ? ""
                        : "(" + Objects.toString(precision, "*") + "," + Objects.toString(scale, "0") + ")";
            case "FLOAT" -> "(" + precision + ")";
            case "VARCHAR2", "CHAR" -> "(" + characters + ("C".equals(row.getString("char_used")) ? " CHAR)" : ")");
            case "NVARCHAR2", "NCHAR" -> "(" + characters + ")";
            case "RAW", "UROWID" -> "(" + Math.max(1, row.getInt("data_length")) + ")";
            default -> "";
        };
        try {
            return ColumnList.parse("C " + name + size).get(0).type();
        } catch (Refusal unknown) {
            return OracleType.of(Kind.OBJECT);
        }
    }
}
