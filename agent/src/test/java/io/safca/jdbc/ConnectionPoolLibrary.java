package io.safca.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.commons.dbcp2.BasicDataSource;
import org.h2.jdbcx.JdbcDataSource;

/** The connection pools that are tested, each on a database in memory. */
enum ConnectionPoolLibrary {
    HIKARI,
    TOMCAT_JDBC,
    DBCP2;

    private static final String URL = "jdbc:h2:mem:gate;DB_CLOSE_ON_EXIT=FALSE";

    /** The driver's own source, which has no pool. */
    static DataSource unpooled() {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL(URL);
        return source;
    }

    DataSource open(int connections, Duration timeout) {
        return switch (this) {
            case HIKARI -> {
                HikariDataSource source = new HikariDataSource();
                source.setJdbcUrl(URL);
                source.setMaximumPoolSize(connections);
                source.setConnectionTimeout(timeout.toMillis());
                yield source;
            }
            case TOMCAT_JDBC -> {
                var source = new org.apache.tomcat.jdbc.pool.DataSource();
                source.setDataSource(unpooled()); // It calls this one on the task's own thread.
                source.setInitialSize(0);
                source.setMinIdle(0);
                source.setMaxIdle(connections);
                source.setMaxActive(connections);
                source.setMaxWait((int) timeout.toMillis());
                yield source;
            }
            case DBCP2 -> {
                BasicDataSource source = new BasicDataSource();
                source.setUrl(URL);
                source.setMaxTotal(connections);
                source.setMaxWait(timeout);
                yield source;
            }
        };
    }

    static void close(DataSource source) throws Exception {
        if (source instanceof org.apache.tomcat.jdbc.pool.DataSource tomcat) {
            tomcat.close(true);
        } else {
            ((AutoCloseable) source).close();
        }
    }
}
