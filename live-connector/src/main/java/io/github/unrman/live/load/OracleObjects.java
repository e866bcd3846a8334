package io.github.unrman.live.load;

import io.github.unrman.live.Drivers;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds objects and collections as values of the target's types of the same names. */
final class OracleObjects {
    private OracleObjects() {}

    /** The nested tables that a column is or has as attributes. Oracle names the storage of those within them. */
    static Stream<String> nestedTables(Column column, String path) {
        if (!column.isNested() || typeOf(column).form() == Form.VARRAY) {
            return Stream.empty();
        }
        return typeOf(column).form() == Form.NESTED_TABLE
                ? Stream.of(path)
                : column.type().members().stream()
                        .flatMap(member -> nestedTables(member, path + "." + TargetName.quoted(member.name())));
    }

    /** Adds the LOBs that it makes to a list, for the caller to free. */
    static void bind(PreparedStatement insert, int place, Column column, @Nullable Object value, List<Object> lobs)
            throws SQLException {
        if (value == null) {
            int type = column.type() instanceof ColumnType.Array ? Types.ARRAY : Types.STRUCT;
            insert.setNull(place, type, typeOf(column).constructor());
        } else {
            insert.setObject(place, convert(insert.getConnection(), column, value, lobs));
        }
    }

    private static @Nullable Object convert(
            Connection connection, Column column, @Nullable Object value, List<Object> lobs) throws SQLException {
        if (value == null || !column.isNested()) {
            return value == null ? null : leaf(connection, column, value, lobs);
        }
        boolean array = value instanceof List;
        @Nullable Object[] members = (array ? (List<?>) value : ((Map<?, ?>) value).values()).toArray();
        for (int i = 0; i < members.length; i++) {
            members[i] = convert(connection, column.type().members().get(array ? 0 : i), members[i], lobs);
        }
        String type = typeOf(column).constructor();
        return array ? array(connection, type, members) : connection.createStruct(type, members);
    }

    /** An attribute has no placeholder to convert text, so times go as the classes of java.time, which no calendar moves. */
    private static Object leaf(Connection connection, Column column, Object value, List<Object> lobs)
            throws SQLException {
        OracleBinding binding = OracleBinding.of(column);
        return switch (binding) {
            case NUMBER -> new BigDecimal(value.toString());
            case TIMESTAMP -> value instanceof String iso ? LocalDateTime.parse(iso) : value;
            case ZONED ->
                value instanceof Instant instant
                        ? instant.atOffset(ZoneOffset.UTC)
                        : ZonedDateTime.parse((String) value);
            case MONTHS -> Period.parse((String) value);
            case SECONDS -> Duration.parse((String) value);
            case CLOB, NCLOB, BLOB -> {
                Object lob = binding.newLob(connection, value);
                lobs.add(lob);
                yield lob;
            }
            default -> value;
        };
    }

    /** JDBC's own arrays have no type name. The driver is in a class loader that ours cannot see. */
    private static Object array(Connection connection, String type, @Nullable Object[] elements) throws SQLException {
        try {
            Class<?> api = connection.getClass().getClassLoader().loadClass("oracle.jdbc.OracleConnection");
            Method create = api.getMethod("createOracleArray", String.class, Object.class);
            return Objects.requireNonNull(Drivers.call(create, connection.unwrap(api), type, elements));
        } catch (ReflectiveOperationException e) {
            throw Refusal.usage("the JDBC driver is not Oracle's, which collections need: it lacks " + e.getMessage());
        }
    }

    private static UserType typeOf(Column column) {
        return Objects.requireNonNull(column.oracleType().userType());
    }
}
