package io.safca.instrument.advice;

import io.safca.bridge.JdbcHooks;
import io.safca.jdbc.ConnectionHolder;
import io.safca.jdbc.ConnectionTracker;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Takes the woven calls of data sources and connections. Their advice drops whatever it throws. The bridge loads it. */
final class JdbcDispatcher extends JdbcHooks {
    private final ConnectionTracker connections = new ConnectionTracker();

    JdbcDispatcher() {
        install(this);
    }

    @Override
    protected @Nullable Object onRequest(Object source) {
        return source instanceof DataSource dataSource ? connections.requested(dataSource) : null;
    }

    @Override
    protected void onAnswer(Object request, @Nullable Object connection) {
        ((ConnectionHolder) request).answered(connection);
    }

    @Override
    protected void onClose(Object connection) {
        connections.closed(connection);
    }
}
