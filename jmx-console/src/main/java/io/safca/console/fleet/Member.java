package io.safca.console.fleet;

import io.safca.console.connection.Target;
import io.safca.http.PeerPort;
import io.safca.protocol.fleet.Labels;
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
 * @param joinedFrom its address, if it has joined a peer and so is reached through one
 */
public record Member(
        Target.Jolokia target,
        Map<String, String> labels,
        @Nullable Path passwordFile,
        @Nullable String joinedFrom) {
    /** The zone of a node that has none. */
    public static final String NO_ZONE = "default";

    public static Member at(String url) {
        return new Member(Target.Jolokia.parse(url), Map.of(), null);
    }

    public Member(Target.Jolokia target, Map<String, String> labels, @Nullable Path passwordFile) {
        this(target, labels, passwordFile, null);
    }

    /** A node that has joined, as it is reached through that peer. */
    public static Member behind(URI peer, Map<String, String> labels, String address) {
        URI url = peer.resolve(PeerPort.NODES_PATH + labels.get(Labels.NAME) + "/jolokia");
        return new Member(new Target.Jolokia(url), labels, null, address);
    }

    /** Where it runs, as a URL spells it. */
    public String host() {
        return joinedFrom != null ? joinedFrom : target.url().getHost();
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
