package io.safca.protocol.state;

/** One endpoint at one moment, with the attributes of its MBean. */
public record EndpointReport(
        String pool,
        String route,
        String state,
        double rate,
        long requests,
        long failures,
        long late,
        long refused,
        int running,
        int held,
        int limit,
        boolean limitFixed,
        double calmRunMillis,
        double responseP50Millis,
        double responseP99Millis) {

    /** The name of its probe and its MBean. */
    public static String id(String pool, String route) {
        return pool + "@" + route.replace(" /", "~").replace('/', '~');
    }
}
