package io.safca.jdbc;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * What a data source says of itself. JDBC has no word for a connection pool's settings, so they are read from the getters
 * of HikariCP, DBCP2, Tomcat JDBC and those that use the same names.
 *
 * @param capacity the most connections that it hands out at once; 0 if it has no limit, or does not say
 * @param timeout how long it lets a caller wait, in nanoseconds; 0 likewise
 */
record SourceSettings(int capacity, long timeout) {
    static final SourceSettings UNKNOWN = new SourceSettings(0, 0);

    private static final List<String> CAPACITY =
            List.of("getMaximumPoolSize", "getMaxTotal", "getMaxActive", "getMaxPoolSize");
    private static final List<String> TIMEOUT_MILLIS =
            List.of("getConnectionTimeout", "getMaxWaitMillis", "getMaxWait", "getCheckoutTimeout");

    private static final ClassValue<Getters> GETTERS = new ClassValue<>() {
        @Override
        protected Getters computeValue(Class<?> type) {
            try {
                Method[] methods = type.getMethods();
                return new Getters(find(methods, CAPACITY), find(methods, TIMEOUT_MILLIS));
            } catch (LinkageError | SecurityException e) {
                return new Getters(null, null); // A method names an optional library that is absent.
            }
        }
    };

    private record Getters(
            @Nullable Method capacity, @Nullable Method timeoutMillis) {}

    static boolean isConnectionPool(DataSource source) {
        return GETTERS.get(source.getClass()).capacity != null;
    }

    /** It runs the application's code. */
    static SourceSettings of(DataSource source) {
        Getters getters = GETTERS.get(source.getClass());
        try {
            return new SourceSettings(
                    getters.capacity == null ? 0 : (int) read(getters.capacity, source),
                    getters.timeoutMillis == null
                            ? TimeUnit.SECONDS.toNanos(Math.max(0, source.getLoginTimeout()))
                            : TimeUnit.MILLISECONDS.toNanos(read(getters.timeoutMillis, source)));
        } catch (ReflectiveOperationException | SQLException | RuntimeException e) {
            return UNKNOWN;
        }
    }

    private static long read(Method getter, DataSource source) throws ReflectiveOperationException {
        return Math.max(0, Math.min(Integer.MAX_VALUE, ((Number) getter.invoke(source)).longValue()));
    }

    private static @Nullable Method find(Method[] methods, List<String> names) {
        for (String name : names) {
            for (Method method : methods) {
                if (method.getName().equals(name)
                        && method.getParameterCount() == 0
                        && (method.getReturnType() == int.class || method.getReturnType() == long.class)
                        && Modifier.isPublic(method.getDeclaringClass().getModifiers())) {
                    return method;
                }
            }
        }
        return null;
    }
}
