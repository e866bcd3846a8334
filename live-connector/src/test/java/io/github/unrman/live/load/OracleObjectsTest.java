package io.github.unrman.live.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oracle.jdbc.OracleConnection;
import org.junit.jupiter.api.Test;

/** H2 has no object types, so the calls to Oracle's own interface are recorded. */
class OracleObjectsTest {
    private static final OracleType DAYS =
            type("DAYS_T", Form.NESTED_TABLE, new UserType.Member(UserType.ELEMENT, OracleType.of(Kind.DATE)));
    private static final OracleType TRIP = type(
            "TRIP_T",
            Form.OBJECT,
            new UserType.Member("PRICE", OracleType.of(Kind.NUMBER)),
            new UserType.Member("DAYS", DAYS));
    private static final List<Column> COLUMNS = List.of(new Column("TRIP", TRIP, TypeMapping.of(TRIP, null)));

    private final List<String> calls = new ArrayList<>();

    private static OracleType type(String name, Form form, UserType.Member... members) {
        return OracleType.of(new UserType("APP", name, form, List.of(members), 0));
    }

    private <T> T recording(Class<T> type) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            String name = method.getName();
            if (name.startsWith("create") || name.startsWith("set")) {
                calls.add(name + Arrays.deepToString(arguments));
            }
            Class<?> result = method.getReturnType();
            return name.equals("toString")
                    ? type.getSimpleName()
                    : name.equals("unwrap")
                            ? proxy
                            : name.equals("getConnection")
                                    ? recording(OracleConnection.class)
                                    : result.isInterface() ? recording(result) : null;
        };
        return type.cast(
                Proxy.newProxyInstance(OracleConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Test
    void valuesAreBuiltFromTheInsideOut() throws SQLException {
        Map<String, Object> trip = new LinkedHashMap<>();
        trip.put("PRICE", "0.10");
        trip.put("DAYS", Arrays.asList(LocalDateTime.of(2026, 3, 29, 2, 30), null));

        OracleBinding.insert(
                recording(OracleConnection.class), "", COLUMNS, List.of(new Object[] {trip}, new Object[] {null}));

        assertThat(calls)
                .containsExactly(
                        "createOracleArray[\"APP\".\"DAYS_T\", [2026-03-29T02:30, null]]",
                        "createStruct[\"APP\".\"TRIP_T\", [0.10, Array]]",
                        "setObject[1, Struct]",
                        "setNull[1, 2002, \"APP\".\"TRIP_T\"]");
    }

    @Test
    void aNewTableNamesTheStorageOfItsNestedTables() {
        OracleDialect dialect = new OracleDialect();
        TargetColumn target = dialect.columnFor(COLUMNS.get(0));

        assertThat(target.type()).isEqualTo("\"APP\".\"TRIP_T\"");
        assertThat(dialect.storageOf(COLUMNS, List.of(target)))
                .matches(" NESTED TABLE \"TRIP\".\"DAYS\" STORE AS UNRMAN_NT_\\w{12}");
    }
}
