package io.safca.http;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.sun.net.httpserver.Headers;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides from its headers whether a request may come in.
 *
 * <p>The password is not enough, since a browser that has been told it sends it on behalf of any page. So a request
 * must also come from no other site, and must call this listener by a name that no other site can point at it. The
 * port in {@code Host} is not checked: tunnels and containers change it.
 *
 * <p>A scrape needs no password if the listener is on loopback alone. The client's address would prove nothing, since a proxy
 * on this machine speaks for anybody. Where it does need one, it may use any name, as service discovery does: a browser sends
 * no password to a name that was not given it.
 */
final class RequestFilter {
    private static final Pattern PORT = Pattern.compile(":\\d+$");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");
    private static final Set<String> OWN_SITE = Set.of("same-origin", "none");

    private final Password password;
    private final boolean loopbackOnly;
    private final String scheme;
    private final Set<String> names = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]"));

    /** @param host the listener's host, as a URL spells it */
    RequestFilter(String host, InetSocketAddress address, @Nullable Tls tls, Password password) {
        this.password = password;
        this.loopbackOnly = address.getAddress().isLoopbackAddress();
        names.add(host.toLowerCase(Locale.ROOT));
        this.scheme = tls == null ? "http://" : "https://";
        if (tls != null) {
            names.addAll(tls.names());
        }
        if (!loopbackOnly) {
            machineName().ifPresent(names::add);
        }
    }

    String scheme() {
        return scheme;
    }

    Optional<HttpReply> refusal(Headers headers, boolean scrape) {
        String host = String.valueOf(headers.getFirst("Host")).toLowerCase(Locale.ROOT);
        if (!(scrape && !loopbackOnly) && !isOurs(PORT.matcher(host).replaceFirst(""))) {
            return refuse(HTTP_FORBIDDEN, "The Host header is not this listener's: use the address that it listens on");
        }
        if (!isSameSite(headers, scheme + host)) {
            return refuse(HTTP_FORBIDDEN, "Requests from another site are refused");
        }
        if (!(scrape && loopbackOnly) && !password.admits(headers.getFirst("Authorization"))) {
            return refuse(HTTP_UNAUTHORIZED, "Log in as safca, with the password in the file that the agent logged");
        }
        return Optional.empty();
    }

    /**
     * Whether a browser sent this without saying for which site. Browsers send {@code Sec-Fetch-Site} over plain HTTP
     * only to the loopback address, and a page can have {@code Referer} left out of a GET.
     */
    static boolean isOfUnknownSite(Headers headers) {
        return String.valueOf(headers.getFirst("User-Agent")).startsWith("Mozilla/")
                && !headers.containsKey("Sec-Fetch-Site")
                && !headers.containsKey("Origin")
                && !headers.containsKey("Referer");
    }

    private boolean isOurs(String name) {
        return names.contains(name)
                || names.contains(name.replaceFirst("^[^.]+", "*"))
                || (!loopbackOnly && ADDRESS.matcher(name).matches());
    }

    private static boolean isSameSite(Headers headers, String origin) {
        return OWN_SITE.containsAll(all(headers, "Sec-Fetch-Site"))
                && all(headers, "Origin").stream().allMatch(origin::equalsIgnoreCase)
                && all(headers, "Referer").stream().allMatch(page -> page.startsWith(origin + "/"));
    }

    private static List<String> all(Headers headers, String name) {
        List<String> values = headers.get(name);
        return values == null ? List.of() : values;
    }

    private static Optional<String> machineName() {
        try {
            return Optional.of(InetAddress.getLocalHost().getHostName().toLowerCase(Locale.ROOT));
        } catch (UnknownHostException nameDoesNotResolve) {
            return Optional.empty();
        }
    }

    private static Optional<HttpReply> refuse(int status, String reason) {
        return Optional.of(HttpReply.refusal(status, reason));
    }
}
