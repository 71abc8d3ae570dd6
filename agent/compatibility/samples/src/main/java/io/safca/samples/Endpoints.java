package io.safca.samples;

import com.zaxxer.hikari.HikariDataSource;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** What every sample serves. Each path runs on the server's request thread, and answers with that thread's description. */
public final class Endpoints implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final int PORT = Integer.getInteger("port", 8080);
    static final int THREADS = 20;

    private final HikariDataSource database = new HikariDataSource();
    private final HeldLock ledger = new HeldLock();
    private final Partner partner = new Partner();

    public Endpoints() {
        database.setJdbcUrl("jdbc:h2:mem:sample;DB_CLOSE_ON_EXIT=FALSE");
        database.setDriverClassName("org.h2.Driver");
        database.setMaximumPoolSize(10);
    }

    public DataSource database() {
        return database;
    }

    /** All paths that begin with {@code /lock} wait for the same lock. */
    public SampleResponse serve(String path) {
        int status = SampleResponse.OK;
        try {
            switch (path.startsWith("/lock") ? "/lock" : path) {
                case "/health" -> {}
                case "/wait" -> Thread.sleep(100);
                case "/fail" -> status = 500;
                case "/throw" -> throw new UnsupportedOperationException("/throw always throws");
                case "/query" -> query();
                case "/table" -> queryLockedTable();
                case "/transfer" -> transfer();
                case "/partner" -> status = partner.call();
                case "/quota" -> status = partner.callPatiently();
                case "/upload" -> upload();
                case "/hold" -> ledger.hold();
                case "/hold-until-input" -> ledger.holdUntilInput();
                case "/lock" -> ledger.post();
                case "/release" -> ledger.release();
                default -> status = 404;
            }
        } catch (InterruptedException | SQLException e) {
            throw new IllegalStateException(path + " failed", e);
        }
        return SampleResponse.of(status);
    }

    /** Keeps one of ten connections for 50 ms, so no number of threads serves more than 200 a second. */
    private void query() throws SQLException, InterruptedException {
        try (Connection connection = database.getConnection()) {
            Thread.sleep(50);
        }
    }

    /** Keeps a connection while it waits for the lock. */
    private void queryLockedTable() throws SQLException {
        try (Connection connection = database.getConnection()) {
            ledger.post();
        }
    }

    /** Holds one connection and takes a second, as a nested transaction does. Ten of these at once would deadlock. */
    private void transfer() throws SQLException, InterruptedException {
        try (Connection outer = database.getConnection()) {
            Thread.sleep(50);
            database.getConnection().close();
        }
    }

    /** Keeps 8 MB for 100 ms. */
    private static void upload() throws InterruptedException {
        byte[] content = new byte[8_000_000];
        try {
            Thread.sleep(100);
        } finally {
            Reference.reachabilityFence(content);
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
