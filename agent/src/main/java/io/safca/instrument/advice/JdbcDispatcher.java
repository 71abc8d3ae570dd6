package io.safca.instrument.advice;

import io.safca.bridge.JdbcHooks;
import io.safca.call.OutboundCalls;
import io.safca.jdbc.ConnectionHolder;
import io.safca.jdbc.ConnectionTracker;
import io.safca.pool.CurrentCalls;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Takes the woven calls of data sources, connections and statements. Their advice drops whatever it throws. The bridge loads it. */
final class JdbcDispatcher extends JdbcHooks {
    private final ConnectionTracker connections = new ConnectionTracker();

    JdbcDispatcher() {
        install(this);
    }

    @Override
    protected @Nullable Object onRequest(Object source) {
        if (!(source instanceof DataSource dataSource)) {
            return null;
        }
        OutboundCalls calls = CurrentCalls.get();
        if (calls != null) {
            calls.requestsConnection(source.getClass());
        }
        return connections.requested(dataSource);
    }

    @Override
    protected void onAnswer(Object source, @Nullable Object request, @Nullable Object connection) {
        if (request != null) {
            ((ConnectionHolder) request).answered(connection);
        }
        OutboundCalls calls = source instanceof DataSource ? CurrentCalls.get() : null;
        if (calls != null) {
            calls.connectionAnswered(connection != null);
        }
    }

    @Override
    protected void onClose(Object connection) {
        connections.closed(connection);
        OutboundCalls calls = CurrentCalls.get();
        if (calls != null) {
            calls.closed();
        }
    }

    @Override
    protected void onPrepare(Object statement, String sql) {
        OutboundCalls calls = CurrentCalls.get();
        if (calls != null) {
            calls.prepared(statement, sql);
        }
    }

    @Override
    protected @Nullable String onExecute(Object statement, @Nullable String sql) {
        OutboundCalls calls = statement instanceof Statement ? CurrentCalls.get() : null;
        return calls == null ? null : calls.executes(statement, sql);
    }

    @Override
    protected void onExecuted(@Nullable String outer) {
        OutboundCalls calls = CurrentCalls.get();
        if (calls != null) {
            calls.executed(outer);
        }
    }
}
