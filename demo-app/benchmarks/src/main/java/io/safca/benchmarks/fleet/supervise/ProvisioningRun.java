package io.safca.benchmarks.fleet.supervise;

import io.safca.benchmarks.fleet.ProcessGroup;
import io.safca.demo.database.DatabaseClient;
import io.safca.demo.load.ArrivalSchedule;
import io.safca.demo.load.LoadGenerator;
import io.safca.demo.load.Progress;
import io.safca.demo.load.Protocol;
import io.safca.demo.load.Request;
import io.safca.demo.load.RequestOutcome;
import io.safca.demo.load.Trace;
import io.safca.demo.protocol.Http;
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
record ProvisioningRun(Trace trace, double nodeSeconds, List<Tier.TierEvent> events, String log) {
    enum Strategy {
        SUPERVISE,
        ADD_ONLY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static ProvisioningRun run(
            Strategy contender, Haproxy.CheckMode checkMode, ArrivalSchedule load, PrintWriter progress)
            throws IOException, InterruptedException, ExecutionException {
        try (var processes = new ProcessGroup()) {
            int port = processes.database(LoadAndFaults.QUERY);
            var balancer = new Haproxy(processes, checkMode);
            var tier = new Tier(processes, balancer, port);
            for (int i = 0; i < LoadAndFaults.MIN_NODES; i++) {
                tier.add();
            }
            play(LoadAndFaults.warmUp(), balancer, progress);
            try (var database = new DatabaseClient(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                    Provisioner provisioner = contender == Strategy.SUPERVISE
                            ? new SupervisorProcess(processes, tier, balancer)
                            : new AddOnlyProvisioner(tier, balancer)) {
                long origin = System.nanoTime();
                var faults = new FutureTask<>(() -> inject(origin, tier, database), null);
                new Thread(faults, "faults").start();
                Trace trace = play(load, balancer, progress);
                faults.get();
                List<Tier.TierEvent> events = tier.events().stream()
                        .skip(LoadAndFaults.MIN_NODES)
                        .map(event -> new Tier.TierEvent(event.nanos() - origin, event.verb(), event.node()))
                        .toList();
                return new ProvisioningRun(
                        trace, tier.nodeSeconds(origin, origin + load.length().toNanos()), events, provisioner.log());
            }
        }
    }

    private static Trace play(ArrivalSchedule load, Haproxy balancer, PrintWriter progress)
            throws IOException, InterruptedException {
        return LoadGenerator.run(load, Protocol.HTTP, balancer.address(), LoadAndFaults.SLA, new Progress(progress));
    }

    private static void inject(long origin, Tier tier, DatabaseClient database) {
        try {
            sleepUntil(origin, LoadAndFaults.AGEING);
            tier.injectFault(Http.AGEING);
            sleepUntil(origin, LoadAndFaults.DEADLOCK);
            tier.injectFault(Http.LASTING_DEADLOCK);
            sleepUntil(origin, LoadAndFaults.DATABASE_SLOW);
            database.slowDown(LoadAndFaults.SLOWDOWN);
            tier.note("fault slow", "database");
            sleepUntil(origin, LoadAndFaults.DATABASE_WELL);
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
        return availability(
                due -> due < LoadAndFaults.DATABASE_SLOW.toNanos() || due >= LoadAndFaults.DATABASE_WELL.toNanos());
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
        return count("add", LoadAndFaults.DATABASE_SLOW) + count("restart", LoadAndFaults.DATABASE_SLOW);
    }

    private static boolean available(Request request) {
        return request.outcome() == RequestOutcome.SERVED && request.responseNanos() <= LoadAndFaults.SLA.toNanos();
    }
}
