package io.safca.console.fleet.supervise.observe;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request in a balancer's log: HAProxy's {@code option httplog}, or nginx's combined format with {@code $request_time}. */
record LoggedRequest(int status, double millis, boolean probe) {
    /** Both balancers escape the quotes in a client's text, so no client can write what comes before the first, or a field. */
    private static final Pattern NGINX = Pattern.compile("[^\"]*] \"[^\"]*+\" (\\d{3}) \\S++(.*)");

    private static final Pattern HAPROXY = Pattern.compile(
            "[^\"]*?] \\S++ \\S++ (?:-?\\d++/){4}\\+?(\\d{1,9}) (-1|\\d{1,3}) (?:\\S++ \\S++ \\S++ (\\S)\\S{3} )?");

    private static final int GAVE_UP = 499;
    private static final String SECONDS = "(\\d{1,6}\\.\\d{3})";
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    private static final Pattern NAMED_TIME = Pattern.compile(" (?:rt|request_time)=" + SECONDS + "(?!\\S)");
    private static final Pattern QUOTED_TIME = Pattern.compile("(?<==)\"" + SECONDS + "\"");
    private static final Pattern BARE_TIME = Pattern.compile(" " + SECONDS + "(?!\\S)");

    /** Empty for any other line, and for a connection that sent no valid request. */
    static Optional<LoggedRequest> parse(String line) {
        boolean probe = line.contains(Prober.MARK);
        Matcher nginx = NGINX.matcher(line);
        if (nginx.matches()) {
            String fields = QUOTED.matcher(QUOTED_TIME.matcher(nginx.group(2)).replaceAll("$1"))
                    .replaceAll("-");
            return Stream.of(NAMED_TIME, BARE_TIME)
                    .flatMap(time -> time.matcher(fields).results())
                    .findFirst()
                    .map(time -> new LoggedRequest(
                            Integer.parseInt(nginx.group(1)), 1000 * Double.parseDouble(time.group(1)), probe));
        }
        Matcher haproxy = HAPROXY.matcher(line);
        return haproxy.lookingAt() && !line.endsWith("\"<BADREQ>\"")
                ? Optional.of(new LoggedRequest(statusOf(haproxy), Integer.parseInt(haproxy.group(1)), probe))
                : Optional.empty();
    }

    /** With {@code abortonclose}, HAProxy gives 400 to a client that has left while it waited, and only the termination state tells. */
    private static int statusOf(Matcher haproxy) {
        int status = Integer.parseInt(haproxy.group(2));
        return status == 400 && "C".equals(haproxy.group(3)) ? GAVE_UP : status;
    }

    /** A client's own mistake is served. One that gave up (499 in nginx, -1 in HAProxy), or was told to, is not. */
    Traffic count(Duration limit) {
        if (status == 101) {
            return Traffic.NONE; // A WebSocket is logged when it closes, with its whole life as its time.
        }
        boolean served = status >= 100 && status < GAVE_UP && status != 429 && millis <= limit.toMillis();
        return probe ? new Traffic(0, 0, 0, 1) : new Traffic(1, served ? 1 : 0, millis, 0);
    }
}
