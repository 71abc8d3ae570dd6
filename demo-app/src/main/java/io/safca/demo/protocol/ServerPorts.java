package io.safca.demo.protocol;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a server listens. It announces them in one line, from which a parent process learns them. */
public record ServerPorts(int udp, int http) {
    public static final int DEFAULT_UDP = 9090;
    public static final int DEFAULT_HTTP = 8080;

    private static final Pattern ANNOUNCEMENT = Pattern.compile("Listening on \\S+, UDP port (\\d+), HTTP port (\\d+)");

    public String announcement(String host) {
        return "Listening on " + host + ", UDP port " + udp + ", HTTP port " + http;
    }

    public static Optional<ServerPorts> announcedIn(String line) {
        Matcher match = ANNOUNCEMENT.matcher(line);
        return match.find()
                ? Optional.of(new ServerPorts(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2))))
                : Optional.empty();
    }
}
