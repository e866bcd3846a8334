package io.github.unrman.testdata.live;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import oracle.jdbc.OracleResultSet;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.BOOLEAN;
import oracle.sql.DATE;
import oracle.sql.Datum;
import oracle.sql.NUMBER;
import oracle.sql.RAW;
import oracle.sql.TIMESTAMP;
import org.jspecify.annotations.Nullable;

/** Connects to a {@link SimulatedOracle}, whose results give {@code oracle.sql} values. It opens no socket. */
public final class SimulatedDriver implements Driver {
    private static final int WRONG_PASSWORD = 1017;

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(SimulatedOracle.SCHEME);
    }

    @Override
    public @Nullable Connection connect(String url, Properties login) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        SimulatedOracle oracle = SimulatedOracle.RUNNING.get(url);
        if (oracle == null) {
            throw new SQLException("no simulated database runs at this URL");
        }
        if (!SimulatedOracle.USER.equalsIgnoreCase(login.getProperty("user"))
                || !SimulatedOracle.PASSWORD.equals(login.getProperty("password"))) {
            // As careless as a driver could be.
            throw new SQLException("ORA-01017: invalid credential " + login, "72000", WRONG_PASSWORD);
        }
        oracle.openSessions.incrementAndGet();
        return wrap(Connection.class, oracle.connect(), oracle);
    }

    private static <T> T wrap(Class<T> type, Object target, SimulatedOracle oracle) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            String name = method.getName();
            if ((name.startsWith("execute") || name.equals("commit")) && oracle.callsLeft.getAndDecrement() <= 0) {
                (target instanceof Statement statement ? statement.getConnection() : (Connection) target).close();
            }
            if (name.equals("unwrap")) {
                return proxy;
            } else if (name.equals("getOracleObject")) {
                return datum((ResultSet) target, (Integer) arguments[0]);
            } else if (name.equals("prepareStatement") || name.equals("execute")) {
                arguments[0] = oracle.accept((String) arguments[0]);
            } else if (name.equals("setFetchSize")) {
                oracle.fetchSize.set((Integer) arguments[0]);
            } else if (name.equals("close") && target instanceof Connection) {
                oracle.openSessions.decrementAndGet();
            }
            Object result = call(method, target, arguments);
            if (result instanceof Statement) {
                return wrap(method.getReturnType(), result, oracle);
            }
            return result instanceof ResultSet ? wrap(OracleResultSet.class, result, oracle) : result;
        };
        return type.cast(
                Proxy.newProxyInstance(SimulatedDriver.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object call(Method method, Object target, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private static @Nullable Datum datum(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value == null) {
            return null;
        } else if (value instanceof BigDecimal number) {
            return new NUMBER(number);
        } else if (value instanceof Float number) {
            return new BINARY_FLOAT(number);
        } else if (value instanceof Double number) {
            return new BINARY_DOUBLE(number);
        } else if (value instanceof Boolean truth) {
            return new BOOLEAN(truth);
        } else if (value instanceof byte[] bytes) {
            return new RAW(bytes);
        }
        LocalDateTime time = row.getObject(column, LocalDateTime.class);
        return row.getMetaData().getScale(column) == 0 && time.equals(time.withNano(0))
                ? new DATE(time)
                : new TIMESTAMP(time);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties login) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
