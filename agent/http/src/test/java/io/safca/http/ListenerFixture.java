package io.safca.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jolokia.json.JSONObject;
import org.jolokia.json.parser.JSONParser;
import org.jolokia.json.parser.ParseException;
import org.slf4j.helpers.NOPLogger;

/** A listener in this JVM, with one MBean inside the safca domain and one outside, and a client that sends any bytes. */
final class ListenerFixture implements AutoCloseable {
    static final String OURS = "safca:type=Sample";
    static final String FOREIGN = "application:type=Secret";
    static final String LOGIN = login("safca:sesame");

    final Sample ours = new Sample();
    final Sample foreign = new Sample();
    final int port;
    private final Listener listener;

    ListenerFixture(Path folder) throws IOException, JMException {
        this(folder, Duration.ofMinutes(1));
    }

    ListenerFixture(Path folder, Duration patience) throws IOException, JMException {
        ManagementFactory.getPlatformMBeanServer().registerMBean(ours, new ObjectName(OURS));
        ManagementFactory.getPlatformMBeanServer().registerMBean(foreign, new ObjectName(FOREIGN));
        Password password = Password.read(Files.writeString(folder.resolve("password"), "sesame"));
        listener = Listener.open(
                "127.0.0.1",
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                null,
                password,
                patience,
                () -> out -> out.write("up 1\n".getBytes(UTF_8)),
                null,
                NOPLogger.NOP_LOGGER);
        port = URI.create(listener.url()).getPort();
    }

    static String login(String credentials) {
        return "Authorization: Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    Answer get(String path) throws IOException {
        return send("GET " + path, "", LOGIN);
    }

    Answer post(String json) throws IOException {
        return send("POST /jolokia", json.replace('\'', '"'), LOGIN);
    }

    Answer send(String request, String body, String... headers) throws IOException {
        String head = String.join("\r\n", headers) + (headers.length == 0 ? "" : "\r\n");
        String host = head.contains("Host:") ? "" : "Host: 127.0.0.1:" + port + "\r\n";
        try (Socket socket = open(request + " HTTP/1.1\r\n" + host + head + "Connection: close\r\nContent-Length: "
                + body.getBytes(UTF_8).length + "\r\n\r\n" + body)) {
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    /** Connects and sends the text, which need not be a whole request. */
    Socket open(String text) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    @Override
    public void close() throws JMException {
        listener.close();
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(OURS));
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(FOREIGN));
    }

    record Answer(int status, String head, String body) {
        Object field(String name) throws IOException, ParseException {
            return new JSONParser().parse(body, JSONObject.class).get(name);
        }
    }

    public interface SampleMXBean {
        String getText();

        void setText(String text);

        double getRate();

        String repeat(String text, int times);

        String hold() throws InterruptedException;
    }

    static final class Sample implements SampleMXBean {
        final AtomicInteger calls = new AtomicInteger();
        final CountDownLatch release = new CountDownLatch(1);
        volatile String text = "calm";

        @Override
        public String getText() {
            calls.incrementAndGet();
            return text;
        }

        @Override
        public void setText(String text) {
            calls.incrementAndGet();
            this.text = text;
        }

        @Override
        public double getRate() {
            calls.incrementAndGet();
            return Double.NaN;
        }

        @Override
        public String repeat(String text, int times) {
            calls.incrementAndGet();
            if (times < 0) {
                throw new IllegalArgumentException("times is negative");
            }
            return text.repeat(times);
        }

        @Override
        public String hold() throws InterruptedException {
            calls.incrementAndGet();
            release.await();
            return "released";
        }
    }
}
