package io.safca.benchmarks.fleet.supervise;

import io.safca.benchmarks.fleet.DemoNode;
import io.safca.benchmarks.fleet.ProcessGroup;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The demo nodes behind the balancer: what both contenders act on, and the account of what they did. */
final class Tier {
    /** One call of a contender's, at a value of {@link System#nanoTime}. */
    record TierEvent(long nanos, String verb, String node) {}

    /** {@code line} is its line in the nodes file. */
    private record Instance(String name, int slot, DemoNode process, URI url, String line) {}

    private final ProcessGroup processes;
    private final Haproxy balancer;
    private final List<String> arguments = new ArrayList<>(LoadAndFaults.NODE);
    private final AtomicInteger named = new AtomicInteger();
    private final Queue<Integer> freeSlots = new ConcurrentLinkedQueue<>();
    private final List<TierEvent> events = new CopyOnWriteArrayList<>();
    private final Set<DemoNode> sick = ConcurrentHashMap.newKeySet();

    /** The oldest first. */
    private final List<Instance> nodes = new CopyOnWriteArrayList<>();

    /** When each JVM was launched, and when each was killed. */
    private final List<Long> launches = new CopyOnWriteArrayList<>();

    private final List<Long> kills = new CopyOnWriteArrayList<>();

    Tier(ProcessGroup processes, Haproxy balancer, int databasePort) {
        this.processes = processes;
        this.balancer = balancer;
        arguments.add("--database=127.0.0.1:" + databasePort);
        IntStream.range(0, LoadAndFaults.MAX_NODES).forEach(freeSlots::add);
    }

    List<URI> urls() {
        return nodes.stream().map(Instance::url).toList();
    }

    List<TierEvent> events() {
        return List.copyOf(events);
    }

    /** Returns when the node serves. */
    void add() throws IOException {
        String name = "node-" + named.incrementAndGet();
        note("add", name);
        Integer slot = freeSlots.poll();
        if (slot == null) {
            throw new IOException("all " + LoadAndFaults.MAX_NODES + " machines are in use");
        }
        launch(name, slot);
    }

    void drain(String name) throws IOException {
        note("drain", name);
        balancer.shut(find(name).slot);
    }

    void remove(String name) throws IOException {
        note("remove", name);
        Instance node = find(name);
        kill(node);
        freeSlots.add(node.slot);
    }

    void restart(String name) throws IOException {
        note("restart", name);
        Instance node = find(name);
        kill(node);
        launch(name, node.slot);
    }

    /** Injects a fault into the oldest node that has had none. */
    void injectFault(String path) throws IOException, InterruptedException {
        Instance victim = nodes.stream()
                .filter(node -> sick.add(node.process))
                .findFirst()
                .orElseThrow();
        note("fault " + path, victim.name);
        HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(
                        HttpRequest.newBuilder(victim.url.resolve(path))
                                .POST(HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding());
    }

    void note(String verb, String node) {
        events.add(new TierEvent(System.nanoTime(), verb, node));
    }

    /** A JVM counts from its launch to its end, while it starts and drains too. */
    double nodeSeconds(long from, long to) {
        ToDoubleFunction<Long> untilEnd = at -> Math.max(0, to - Math.max(from, at)) / 1e9;
        return launches.stream().mapToDouble(untilEnd).sum()
                - kills.stream().mapToDouble(untilEnd).sum();
    }

    private void launch(String name, int slot) throws IOException {
        launches.add(System.nanoTime());
        DemoNode process = processes.node(LoadAndFaults.AGENT, arguments.toArray(String[]::new));
        int port = process.ports().http();
        URI url = URI.create("http://127.0.0.1:" + port);
        String line = process.jolokiaUrl() + " name=" + name + " app=" + url;
        balancer.open(slot, port);
        nodes.add(new Instance(name, slot, process, url, line));
        list();
    }

    private void kill(Instance node) throws IOException {
        balancer.shut(node.slot);
        nodes.remove(node);
        list();
        node.process.child().kill();
        kills.add(System.nanoTime());
    }

    private synchronized void list() throws IOException {
        processes.list(nodes.stream().map(Instance::line).toList());
    }

    private Instance find(String name) throws IOException {
        return nodes.stream()
                .filter(node -> node.name.equals(name))
                .findAny()
                .orElseThrow(() -> new IOException("there is no node " + name));
    }
}
