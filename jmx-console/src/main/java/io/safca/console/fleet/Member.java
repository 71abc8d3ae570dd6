package io.safca.console.fleet;

import io.safca.console.connection.Target;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node, as its fleet's membership gives it.
 *
 * @param labels what the nodes file or Prometheus says of it
 * @param passwordFile null if it has the fleet's password
 */
public record Member(
        Target.Jolokia target,
        Map<String, String> labels,
        @Nullable Path passwordFile) {
    /** The zone of a node that has none. */
    public static final String NO_ZONE = "default";

    public static Member at(String url) {
        return new Member(Target.Jolokia.parse(url), Map.of(), null);
    }

    /** Its label {@code name}, or else its host and port, with any unusual path. */
    public String name() {
        URI url = target.url();
        return labels.getOrDefault(
                "name", url.getRawAuthority() + url.getRawPath().replaceFirst("/jolokia/?$", ""));
    }

    /** Whether the two differ at most in the letter case of the host, and in a slash at the end of the URL. */
    boolean isSameAs(Member other) {
        return address().equals(other.address())
                && labels.equals(other.labels)
                && Objects.equals(passwordFile, other.passwordFile);
    }

    private URI address() {
        return URI.create(target.toString().replaceFirst("/$", ""));
    }

    public String zone() {
        return labels.getOrDefault("zone", NO_ZONE);
    }
}
