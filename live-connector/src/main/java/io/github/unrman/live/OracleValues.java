package io.github.unrman.live;

import io.github.unrman.model.Refusal;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Calls the public API of Oracle's driver, which is in a class loader that ours cannot see. */
final class OracleValues {
    private final Class<?> resultSet;
    private final Method getOracleObject;
    private final Method shareBytes;
    private final Method getDirAlias;
    private final Method getName;

    OracleValues(ClassLoader loader) {
        try {
            resultSet = loader.loadClass("oracle.jdbc.OracleResultSet");
            getOracleObject = resultSet.getMethod("getOracleObject", int.class);
            shareBytes = loader.loadClass("oracle.sql.Datum").getMethod("shareBytes");
            getDirAlias = loader.loadClass("oracle.jdbc.OracleBfile").getMethod("getDirAlias");
            getName = loader.loadClass("oracle.jdbc.OracleBfile").getMethod("getName");
        } catch (ReflectiveOperationException e) {
            throw Refusal.usage("the JDBC driver is not Oracle's: it lacks " + e.getMessage());
        }
    }

    ResultSet unwrap(ResultSet result) throws SQLException {
        return (ResultSet) result.unwrap(resultSet);
    }

    /** A value in Oracle's own format, which is the one in its blocks. */
    byte @Nullable [] stored(ResultSet unwrapped, int column) throws SQLException {
        Object datum = call(getOracleObject, unwrapped, column);
        return datum == null ? null : (byte[]) call(shareBytes, datum);
    }

    @Nullable
    String fileName(ResultSet unwrapped, int column) throws SQLException {
        Object file = call(getOracleObject, unwrapped, column);
        return file == null ? null : call(getDirAlias, file) + "/" + call(getName, file);
    }

    private static @Nullable Object call(Method method, Object target, Object... arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the method is public", e);
        }
    }
}
