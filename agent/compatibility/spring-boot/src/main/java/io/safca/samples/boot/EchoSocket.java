package io.safca.samples.boot;

import jakarta.servlet.ServletContext;
import jakarta.websocket.DeploymentException;
import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerContainer;
import jakarta.websocket.server.ServerEndpoint;

/** A WebSocket that sends each message back. */
@ServerEndpoint("/echo")
public final class EchoSocket {
    /** Only on Tomcat, since this sample's Jetty has no WebSocket container. */
    static void deploy(ServletContext context) {
        if (context.getAttribute(ServerContainer.class.getName()) instanceof ServerContainer container) {
            try {
                container.addEndpoint(EchoSocket.class);
            } catch (DeploymentException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @OnMessage
    public String echo(String message) {
        return message;
    }
}
