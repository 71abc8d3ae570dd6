package io.safca.fleetbench.supervise;

import io.safca.demo.database.Database;
import io.safca.demo.database.DatabaseClient;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.Outcome;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.Request;
import io.safca.demo.load.Schedule;
import io.safca.demo.load.Trace;
import io.safca.demo.protocol.Http;
import io.safca.fleetbench.process.Child;
import io.safca.fleetbench.process.ProcessGroup;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One contender's run, on fresh processes.
 *
 * @param events timed from the start of the load
 */
record Trial(Trace trace, double nodeSeconds, List<Tier.Event> events, String log) {
    enum Contender {
        SUPERVISE,
        ADD_ONLY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Trial run(Contender contender, Haproxy.Vigilance vigilance, Schedule load, PrintWriter progress)
            throws IOException, InterruptedException, ExecutionException {
        try (var processes = new ProcessGroup()) {
            Child process = processes.start(ProcessGroup.java(
                    "-jar", ProcessGroup.DEMO_JAR.toString(), "database", "--port=0", Scenario.QUERY, "--until-eof"));
            int port = Database.portAnnouncedIn(
                            process.awaitOutput(".*port \\d+\\R").group())
                    .orElseThrow();
            var balancer = new Haproxy(processes, vigilance);
            var tier = new Tier(processes, balancer, port);
            for (int i = 0; i < Scenario.MIN_NODES; i++) {
                tier.add();
            }
            play(Scenario.warmUp(), balancer, progress);
            try (var database = new DatabaseClient(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                    Provisioner provisioner = contender == Contender.SUPERVISE
                            ? new Supervised(processes, tier, balancer)
                            : new AddOnly(tier, balancer)) {
                long origin = System.nanoTime();
                var faults = new FutureTask<>(() -> inject(origin, tier, database), null);
                new Thread(faults, "faults").start();
                Trace trace = play(load, balancer, progress);
                faults.get();
                List<Tier.Event> events = tier.events().stream()
                        .skip(Scenario.MIN_NODES)
                        .map(event -> new Tier.Event(event.nanos() - origin, event.verb(), event.node()))
                        .toList();
                return new Trial(
                        trace, tier.nodeSeconds(origin, origin + load.length().toNanos()), events, provisioner.log());
            }
        }
    }

    private static Trace play(Schedule load, Haproxy balancer, PrintWriter progress)
            throws IOException, InterruptedException {
        return LoadGenerator.run(load, Protocol.HTTP, balancer.address(), Scenario.SLA, new Progress(progress));
    }

    private static void inject(long origin, Tier tier, DatabaseClient database) {
        try {
            sleepUntil(origin, Scenario.AGEING);
            tier.sicken(Http.AGEING);
            sleepUntil(origin, Scenario.DEADLOCK);
            tier.sicken(Http.LASTING_DEADLOCK);
            sleepUntil(origin, Scenario.DATABASE_SLOW);
            database.slowDown(Scenario.SLOWDOWN);
            tier.note("fault slow", "database");
            sleepUntil(origin, Scenario.DATABASE_WELL);
            database.slowDown(1);
            tier.note("well", "database");
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("a fault could not be injected", e);
        }
    }

    private static void sleepUntil(long origin, Duration time) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(origin + time.toNanos() - System.nanoTime());
    }

    /** Of the requests that were due while the database was well, its backlog included. */
    double availabilityOutsideTheDatabaseFault() {
        return availability(due -> due < Scenario.DATABASE_SLOW.toNanos() || due >= Scenario.DATABASE_WELL.toNanos());
    }

    /** The share that got a 200 within the SLA, counted from when it was due. */
    double availability(Predicate<Long> due) {
        return trace.requests().stream()
                .filter(request -> due.test(request.arrival().nanos()))
                .mapToInt(request -> available(request) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    /** How many requests of each second were not, for the seconds that had any. */
    Map<Long, Long> misses() {
        return trace.requests().stream()
                .filter(request -> !available(request))
                .collect(Collectors.groupingBy(
                        request ->
                                TimeUnit.NANOSECONDS.toSeconds(request.arrival().nanos()),
                        TreeMap::new,
                        Collectors.counting()));
    }

    long count(String verb, Duration from) {
        return events.stream()
                .filter(event -> event.verb().equals(verb) && event.nanos() >= from.toNanos())
                .count();
    }

    /** From the fault's start to the end of the run, so that one which is started for the backlog counts too. */
    long startsForTheDatabase() {
        return count("add", Scenario.DATABASE_SLOW) + count("restart", Scenario.DATABASE_SLOW);
    }

    private static boolean available(Request request) {
        return request.outcome() == Outcome.SERVED && request.responseNanos() <= Scenario.SLA.toNanos();
    }
}
