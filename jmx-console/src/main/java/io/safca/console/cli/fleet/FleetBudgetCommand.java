package io.safca.console.cli.fleet;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.safca.console.connection.Pause;
import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.budget.LeaseBroker;
import io.safca.console.fleet.budget.LeaseBroker.Round;
import io.safca.console.fleet.budget.LeaseBroker.Row;
import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.peer.FleetStatus;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.console.text.Failure;
import io.safca.console.text.Printable;
import io.safca.console.text.Table;
import io.safca.console.text.Table.Column;
import io.safca.protocol.mbean.FleetMXBean.ClaimData;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "budget",
        description =
                "Share a number of threads between the nodes, as leases, for as long as this runs. Peers keep a budget until --end.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca fleet budget --nodes nodes.txt orders --threads 100",
            "  safca fleet budget --nodes nodes.txt checkout --threads 400 --explore"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FleetBudgetCommand extends FleetSubcommand {
    private static final int RENEWALS_PER_LEASE = 10;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration SHOW_EVERY = Duration.ofSeconds(10);
    private static final Table<Row> TABLE = new Table<>(List.of(
            Column.left("NODE", row -> row.node().name()),
            Column.left("POOL", row -> cell(row, ClaimData::pool)),
            Column.right("LEASE", row -> row.lease() == 0 ? "-" : Integer.toString(row.lease())),
            Column.right("BUSY", row -> cell(row, ClaimData::busy)),
            Column.right("QUEUE", row -> cell(row, ClaimData::queued)),
            Column.right("TASKS/S", row -> cell(row, claim -> Math.round(row.throughput()))),
            Column.left("NOTE", row -> row.hasTurn() ? "its turn to explore" : row.problem())));

    @Parameters(
            index = "0",
            paramLabel = "POOLS",
            description = "A pool, a glob or a domain: those that share the bottleneck.")
    String target;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The most threads that run their tasks at once, on all nodes together.")
    @Nullable
    Integer threads;

    @Option(
            names = "--explore",
            description =
                    "Under load, look for a lower budget that finishes as much. It is the default without --threads.")
    boolean explore;

    @Option(
            names = "--lease",
            paramLabel = "DURATION",
            description = "How long a lease lasts, from 1s to 10m. It is renewed ten times as often. Default: 10s.")
    Duration lease = Duration.ofSeconds(10);

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "When to stop. Default: at Ctrl-C or, with --peer, never.")
    @Nullable
    Duration length;

    @Option(names = "--end", description = "With --peer, end the budget.")
    boolean end;

    @Override
    public void run() {
        show(report());
    }

    /** Shows the rounds as they go, and returns the last. */
    @Override
    protected Report report() {
        if (threads != null && threads < 1) {
            throw new ParameterException(spec.commandLine(), "--threads must be 1 or more");
        }
        if (lease.toMillis() < 1000 || lease.compareTo(Duration.ofMinutes(10)) > 0) {
            throw new ParameterException(spec.commandLine(), "--lease must be from 1s to 10m");
        }
        if (end || peer() != null) {
            return atPeers(requirePeer());
        }
        Fleet fleet = openFleet();
        fleet.onNews(this::tell);
        LeaseBroker broker = new LeaseBroker(
                fleet,
                target,
                Objects.requireNonNullElse(threads, Integer.MAX_VALUE),
                explore || threads == null,
                lease,
                this::tell);
        Thread release = new Thread(broker::close);
        Runtime.getRuntime().addShutdownHook(release);
        try {
            return serve(broker);
        } finally {
            broker.close();
        }
    }

    /** Waits a few rounds for the first shares, which show whether the target names any pool. */
    private Report atPeers(RemotePeer peer) {
        int most = end ? 0 : Objects.requireNonNullElse(threads, Integer.MAX_VALUE);
        long seconds = length == null ? 0 : Math.max(1, length.toSeconds());
        peer.order(mbean ->
                mbean.budget(target, most, explore || threads == null, seconds, System.getProperty("user.name")));
        if (end) {
            return Report.outcome(target, new JsonPrimitive("The budget of " + target + " has ended."));
        }
        Pause.of(FIRST_PAUSE.multipliedBy(2));
        FleetStatus status = peer.status();
        Ledger.Account account = status.shares().get(target);
        if (account != null && account.reservedBy(node -> true) == 0) {
            tell("no node has a pool of '" + target
                    + "' that can be limited; the budget waits for one, unless you --end it");
        }
        return new Report(new Gson().toJsonTree(account), FleetStatusCommand.budget(target, status));
    }

    private Report serve(LeaseBroker broker) {
        Duration interval = lease.dividedBy(RENEWALS_PER_LEASE);
        long began = System.nanoTime();
        long shownAt = began;
        boolean leasedAny = false;
        for (int rounds = 0; ; rounds++) {
            Round round = broker.round(interval.dividedBy(2));
            long now = System.nanoTime();
            boolean first = !leasedAny && round.rows().stream().anyMatch(row -> row.lease() > 0);
            leasedAny |= first;
            // A lease shows only in the round after its offer.
            boolean last = length != null && now - began >= length.toNanos() && (leasedAny || rounds > 1);
            // By then the leases of a console that has just died have expired.
            if (!leasedAny && (last || rounds > RENEWALS_PER_LEASE + 2)) {
                show(describe(round));
                throw new Failure("no node has taken a lease for '" + target + "'");
            }
            if (last) {
                return describe(round);
            }
            if (json || first || now - shownAt >= SHOW_EVERY.toNanos()) {
                shownAt = now;
                show(describe(round));
            }
            long pause = interval.toNanos() - (now - began) % interval.toNanos();
            if (length != null) {
                pause = Math.min(pause, length.toNanos() - (now - began));
            }
            // The first round only gathers the claims.
            Pause.of(Duration.ofNanos(rounds == 0 ? Math.min(pause, FIRST_PAUSE.toNanos()) : pause));
        }
    }

    private void show(Report report) {
        if (json) {
            spec.commandLine().getOut().println(Printable.jsonLine(report.json()));
        } else {
            print(report);
        }
    }

    private static Report describe(Round round) {
        int leased = round.rows().stream().mapToInt(Row::lease).sum();
        long throughput =
                Math.round(round.rows().stream().mapToDouble(Row::throughput).sum());
        JsonObject line = new JsonObject();
        line.addProperty("time", System.currentTimeMillis());
        line.addProperty("budget", round.budget());
        line.addProperty("leased", leased);
        line.addProperty("exploring", round.exploring());
        JsonArray pools = new JsonArray();
        round.rows().forEach(row -> pools.add(json(row)));
        line.add("pools", pools);
        List<String> lines = new ArrayList<>();
        lines.add(Instant.now().truncatedTo(ChronoUnit.SECONDS) + "  " + leased + " of " + round.budget()
                + " threads leased, " + throughput + " tasks a second" + (round.exploring() ? ", exploring" : ""));
        lines.addAll(TABLE.lines(round.rows()));
        lines.add("");
        return new Report(line, lines);
    }

    private static JsonObject json(Row row) {
        ClaimData claim = row.claim();
        JsonObject pool = new JsonObject();
        pool.addProperty("node", row.node().name());
        pool.addProperty("name", claim == null ? null : claim.pool());
        pool.addProperty("lease", row.lease() == 0 ? null : row.lease());
        pool.addProperty("busyThreads", claim == null ? null : claim.busy());
        pool.addProperty("queueLength", claim == null ? null : claim.queued());
        pool.addProperty("throughput", claim == null ? null : row.throughput());
        pool.addProperty("turn", row.hasTurn());
        pool.addProperty("problem", row.problem());
        return pool;
    }

    private static String cell(Row row, Function<ClaimData, Object> value) {
        return row.claim() == null ? "-" : value.apply(row.claim()).toString();
    }
}
