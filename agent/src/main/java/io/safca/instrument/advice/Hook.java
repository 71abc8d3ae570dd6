package io.safca.instrument.advice;

import org.jspecify.annotations.Nullable;

/** The register of hooks that are written as advice: the methods that each goes around. It uses nothing of Byte Buddy. */
enum Hook {
    TOMCAT(
            "server.TomcatAdvice",
            "org/apache/catalina/connector/CoyoteAdapter",
            "service(Lorg/apache/coyote/Request;Lorg/apache/coyote/Response;)"),
    JETTY(
            "server.JettyAdvice",
            "org/eclipse/jetty/server/Server",
            "handle(Lorg/eclipse/jetty/server/Request;Lorg/eclipse/jetty/server/Response;"
                    + "Lorg/eclipse/jetty/util/Callback;)"),
    UNDERTOW(
            "server.UndertowAdvice",
            "io/undertow/server/Connectors",
            "executeRootHandler(Lio/undertow/server/HttpHandler;Lio/undertow/server/HttpServerExchange;)"),
    HTTP_SERVER(
            "server.HttpServerAdvice",
            "com/sun/net/httpserver/Filter$Chain",
            "doFilter(Lcom/sun/net/httpserver/HttpExchange;)"),
    DATA_SOURCE("jdbc.DataSourceAdvice", null, "getConnection()L", JdbcTypes.GET_CONNECTION_AS_USER + "L"),
    CONNECTION("jdbc.ConnectionAdvice", null, JdbcTypes.CLOSE),
    PREPARE("jdbc.PrepareAdvice", null, "prepareStatement(Ljava/lang/String;", "prepareCall(Ljava/lang/String;"),
    STATEMENT(
            "jdbc.StatementAdvice",
            null,
            "execute()Z",
            "executeQuery()L",
            "executeUpdate()I",
            "executeLargeUpdate()J",
            "executeBatch()[I",
            "executeLargeBatch()[J",
            "execute(Ljava/lang/String;",
            "executeQuery(Ljava/lang/String;",
            "executeUpdate(Ljava/lang/String;",
            "executeLargeUpdate(Ljava/lang/String;");

    private final String advice;
    private final @Nullable String serverClass;

    @SuppressWarnings("ImmutableEnumChecker") // It never leaves this class.
    private final String[] methods;

    /** @param methods how each begins, as a name followed by a descriptor */
    Hook(String advice, @Nullable String serverClass, String... methods) {
        this.advice = advice;
        this.serverClass = serverClass;
        this.methods = methods;
    }

    String adviceClass() {
        return Hook.class.getPackageName() + "." + advice;
    }

    /** The internal name of the one class that takes it; null where {@link JdbcTypes} tells which do. */
    @Nullable
    String serverClass() {
        return serverClass;
    }

    /** What its hooks and its dispatcher are called, before those words. */
    String bridge() {
        return serverClass == null ? "Jdbc" : "Server";
    }

    boolean goesAround(String name, String descriptor) {
        for (String method : methods) {
            if (method.startsWith(name) && (name + descriptor).startsWith(method)) {
                return true;
            }
        }
        return false;
    }
}
