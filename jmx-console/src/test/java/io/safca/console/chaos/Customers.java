package io.safca.console.chaos;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Calls every node, and one of them with a crowd, which wants the whole budget. A request may wait for a node that is paused, and
 * may fail only if its node is killed.
 */
final class Customers {
    private static final int CROWD = 30;

    final AtomicInteger served = new AtomicInteger();
    final List<String> failures = new CopyOnWriteArrayList<>();

    private final Testbed testbed;
    private volatile String crowded = Role.NODE.hosts().get(0);

    Customers(Testbed testbed) {
        this.testbed = testbed;
        for (String node : Role.NODE.hosts()) {
            ChaosRun.repeat(() -> call(node));
        }
        for (int i = 0; i < CROWD; i++) {
            ChaosRun.repeat(() -> call(crowded));
        }
    }

    String crowded() {
        return crowded;
    }

    void moveCrowd() {
        List<String> nodes = Role.NODE.hosts();
        crowded = nodes.get((nodes.indexOf(crowded) + 1) % nodes.size());
    }

    private void call(String node) throws IOException, InterruptedException {
        Testbed.Life life = testbed.life(node);
        life.serves = life.serves || life.process.output().contains("serving");
        if (!life.serves || life.end != Long.MAX_VALUE) {
            Thread.sleep(500);
            return;
        }
        String answer;
        try (Socket socket = new Socket(node, RecordingShop.PORT)) {
            socket.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(US_ASCII));
            answer = new String(socket.getInputStream().readAllBytes(), US_ASCII);
        } catch (IOException e) {
            answer = e.toString();
        }
        if (answer.startsWith("HTTP/1.1 200")) {
            served.incrementAndGet();
        } else if (life.end == Long.MAX_VALUE) {
            failures.add(node + ": " + answer);
            Thread.sleep(500);
        }
    }
}
