package io.github.unrman.live;

import io.github.unrman.model.Refusal;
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
        Object datum = Drivers.call(getOracleObject, unwrapped, column);
        return datum == null ? null : (byte[]) Drivers.call(shareBytes, datum);
    }

    @Nullable
    String fileName(ResultSet unwrapped, int column) throws SQLException {
        Object file = Drivers.call(getOracleObject, unwrapped, column);
        return file == null ? null : Drivers.call(getDirAlias, file) + "/" + Drivers.call(getName, file);
    }
}
