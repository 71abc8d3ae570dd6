package io.safca.console.connection;

import java.net.MalformedURLException;
import java.net.URI;
import java.util.Locale;
import javax.management.remote.JMXServiceURL;

/** Where an agent is. Its text is how error messages name it. */
public sealed interface Target {
    /** Reads the TARGET of a command line, or throws an {@link IllegalArgumentException} that names the three kinds. */
    static Target parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (text.matches(Pid.FORM)) {
            return Pid.parse(text);
        }
        if (lower.startsWith("service:jmx:")) {
            try {
                return new Jmx(new JMXServiceURL(text));
            } catch (MalformedURLException e) {
                throw new IllegalArgumentException("not a JMX URL: " + e.getMessage(), e);
            }
        }
        if (lower.startsWith("http://") || lower.startsWith("https://")) {
            return Jolokia.parse(text);
        }
        throw new IllegalArgumentException("'" + text + "' is not a pid, a Jolokia URL (http://HOST:PORT/jolokia)"
                + " or a JMX URL (service:jmx:rmi:///jndi/rmi://HOST:PORT/jmxrmi)");
    }

    /** A JVM on this machine. */
    record Pid(long pid) implements Target {
        private static final String FORM = "[1-9]\\d{0,17}";

        public static Pid parse(String text) {
            if (!text.matches(FORM)) {
                throw new IllegalArgumentException("'" + text + "' is not a pid: `safca attach` lists the JVMs");
            }
            return new Pid(Long.parseLong(text));
        }

        @Override
        public String toString() {
            return "process " + pid;
        }
    }

    /** A JMX connector. */
    record Jmx(JMXServiceURL url) implements Target {
        @Override
        public String toString() {
            return url.toString();
        }
    }

    /** The agent's HTTP listener, or any other Jolokia in its JVM. */
    record Jolokia(URI url) implements Target {
        public static Jolokia parse(String text) {
            if (!text.matches("(?is)https?://.*")) {
                throw new IllegalArgumentException(
                        "'" + text + "' is not a Jolokia URL, like http://localhost:8778/jolokia");
            }
            URI url = URI.create(text);
            if (url.getUserInfo() != null) {
                throw new IllegalArgumentException(
                        "give the password by --password-file or SAFCA_PASSWORD, not in the URL");
            }
            if (url.getHost() == null || url.getPort() > 0xffff) {
                throw new IllegalArgumentException(
                        "the URL needs a valid host and port, as in http://localhost:8778/jolokia"
                                + (String.valueOf(url.getAuthority()).contains("_") ? "; a host cannot have a _" : ""));
            }
            return new Jolokia(url.getPath().length() <= 1 ? url.resolve("/jolokia") : url);
        }

        @Override
        public String toString() {
            return url.toString();
        }
    }
}
