package io.safca.console.fleet;

import io.safca.console.text.Failure;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;

/** A node at each address of the URL's host, such as a headless service's. */
public record DnsName(URI url) implements Membership {
    @Override
    public List<Member> read() {
        try {
            return at(List.of(InetAddress.getAllByName(url.getHost())));
        } catch (UnknownHostException e) {
            throw new Failure(this + " has no address (" + e.getMessage() + ")", e);
        }
    }

    /** A node with both kinds of address would count twice, so IPv6 ones count only if there is no other. */
    List<Member> at(List<InetAddress> addresses) {
        boolean anyIpv4 = addresses.stream().anyMatch(Inet4Address.class::isInstance);
        return addresses.stream()
                .filter(address -> !anyIpv4 || address instanceof Inet4Address)
                .map(address -> anyIpv4 ? address.getHostAddress() : "[" + address.getHostAddress() + "]")
                .distinct()
                .sorted()
                .map(host -> Member.at(url.getScheme() + "://" + host + (url.getPort() < 0 ? "" : ":" + url.getPort())
                        + url.getRawPath()))
                .toList();
    }

    @Override
    public String toString() {
        return "DNS name " + url.getHost();
    }
}
