package io.safca.samples;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;

/** What every sample serves. Each path runs on the server's request thread, and answers with that thread's description. */
public final class Endpoints implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final int PORT = Integer.getInteger("port", 8080);
    static final int THREADS = 20;

    private final HikariDataSource database = new HikariDataSource();
    private final Ledger ledger = new Ledger();

    public Endpoints() {
        database.setJdbcUrl("jdbc:h2:mem:sample;DB_CLOSE_ON_EXIT=FALSE");
        database.setDriverClassName("org.h2.Driver");
        database.setMaximumPoolSize(10);
    }

    public String serve(String path) {
        try {
            switch (path) {
                case "/health" -> {}
                case "/wait" -> Thread.sleep(100);
                case "/query" -> query();
                case "/hold" -> ledger.hold();
                case "/lock" -> ledger.post();
                case "/release" -> ledger.release();
                default ->
                    throw new IllegalArgumentException("the paths are /health, /wait, /query, /hold, /lock, /release");
            }
        } catch (InterruptedException | SQLException e) {
            throw new IllegalStateException(path + " failed", e);
        }
        return Thread.currentThread().toString();
    }

    /** Keeps one of ten connections for 50 ms, so no number of threads serves more than 200 a second. */
    private void query() throws SQLException, InterruptedException {
        try (Connection connection = database.getConnection()) {
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
