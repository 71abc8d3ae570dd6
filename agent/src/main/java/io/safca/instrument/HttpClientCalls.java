package io.safca.instrument;

import io.safca.call.OutboundCalls;
import java.net.URI;
import java.net.http.HttpRequest;

/** Reads a request of the JDK's HTTP client. It loads with the first one, since a runtime may lack that module. */
final class HttpClientCalls {
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;

    private HttpClientCalls() {}

    /** A request of the application's own class is not asked, since that would run its code once more. */
    static void sends(OutboundCalls calls, Object request) {
        if (request.getClass().getModule() != HttpRequest.class.getModule()) {
            calls.sendsHttp(null, 0);
            return;
        }
        URI uri = ((HttpRequest) request).uri();
        int usualPort = "https".equalsIgnoreCase(uri.getScheme()) ? HTTPS_PORT : HTTP_PORT;
        calls.sendsHttp(uri.getHost(), uri.getPort() < 0 ? usualPort : uri.getPort());
    }
}
