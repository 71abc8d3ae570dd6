package io.safca.console.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.google.gson.Gson;
import io.safca.console.fleet.peer.FleetStatus;
import io.safca.console.fleet.revision.Revision;
import io.safca.testkit.Outcome;
import io.safca.testkit.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.awaitility.core.ConditionTimeoutException;

/**
 * Takes a fleet from one peer to three, and then has rounds of faults befall it, while customers call its nodes, an operator makes
 * changes, and the leader shares a budget and runs hooks. It ends with status 0 if the fleet has kept its {@link Promises}.
 *
 * <p>In each round, a fault befalls the leader, a member of etcd and the node with the largest share. Four rounds give each of them
 * every kind. Later rounds add up to two more on any host, so etcd may lose its quorum. The seed fixes the faults and their times,
 * but not which peer leads.
 */
final class ChaosRun {
    private static final int BUDGET = 24;
    private static final List<Fault.Kind> KINDS = List.of(Fault.Kind.values());

    private final Testbed testbed;
    private final Operator operator;
    private final Random random;
    private final Map<Role, List<Fault.Kind>> decks = new EnumMap<>(Role.class);
    private int faults;

    interface Step {
        void take() throws Exception;
    }

    private ChaosRun(Path folder, long seed) throws IOException, InterruptedException {
        testbed = new Testbed(folder);
        operator = new Operator(folder, seed);
        random = new Random(seed);
    }

    /** The arguments are the folder, the seed and the number of rounds. */
    public static void main(String[] args) {
        endOnFailure(() -> {
            String summary = new ChaosRun(Path.of(args[0]), Long.parseLong(args[1])).run(Integer.parseInt(args[2]));
            System.out.println("Seed " + args[1] + ": " + summary);
        });
        Runtime.getRuntime().halt(0);
    }

    private String run(int rounds) throws Exception {
        Customers customers = rollOut();
        repeat(operator::changeSomething);
        for (int round = 0; round < rounds; round++) {
            round(customers, round >= KINDS.size() ? random.nextInt(3) : 0);
        }
        operator.turn.lock();
        awaitConvergence();
        reclaimShareOf(customers);

        for (String peer : Role.PEER.hosts()) {
            testbed.kill(peer);
        }
        Promises promises = new Promises(testbed, EtcdHistory.read(testbed));
        List<String> facts = new ArrayList<>(List.of(faults + " faults"));
        assertAll(
                () -> facts.add(promises.onlyTheElectedPeerDecides() + " terms"),
                () -> promises.noAcknowledgedChangeIsLost(operator.changes),
                () -> facts.add(operator.acknowledged() + " of " + operator.changes.size() + " changes acknowledged"),
                () -> facts.add(promises.hooksObeyOnlyTheElectedPeer() + " hooks"),
                promises::nodesObeyOnlyTheTable,
                () -> facts.add("at most " + promises.sharesStayWithin(BUDGET) + " of " + BUDGET + " threads"),
                () -> assertThat(customers.failures).as("failed requests").isEmpty(),
                () -> facts.add(customers.served + " requests"),
                promises::membersAreNotKeptSpinning,
                promises::peersLogNoNoise);
        return String.join(", ", facts);
    }

    private Customers rollOut() throws Exception {
        testbed.startSinglePeer();
        Waits.until("a first ceiling", () -> operator.set().isAcknowledged());
        // With a pin, a node uses whatever share it has, whatever a policy would make of a machine this busy.
        Waits.until(
                "the pin",
                () -> operator.change("set", "orders:architecture=elastic").isAcknowledged());
        for (String host : Role.allHosts()) {
            if (!Role.PEER.hosts().contains(host)) {
                testbed.start(host);
            }
        }
        Customers customers = new Customers(testbed);
        testbed.addEtcdUser();
        awaitWhole(1);
        Waits.until("the mode", () -> operator.change("mode", "manage").isAcknowledged());
        testbed.moveToEtcd();
        awaitWhole(3);
        Waits.until(
                "the budget",
                () -> operator.fleet("budget", "orders", "--threads=" + BUDGET).exit() == 0);
        Waits.until("a hook", () -> Files.exists(testbed.folder.resolve("hooks.log")));
        return customers;
    }

    private void round(Customers customers, int extraFaults) throws Exception {
        awaitLargestShare(customers.crowded());
        String leader = awaitWhole(3).peers().get(0).getHost();
        List<Fault> round = new ArrayList<>(List.of(
                Fault.of(deal(Role.PEER), leader, random),
                Fault.of(deal(Role.MEMBER), Role.MEMBER.hosts().get(random.nextInt(3)), random),
                Fault.of(deal(Role.NODE), customers.crowded(), random)));
        for (int i = 0; i < extraFaults; i++) {
            List<String> spared = new ArrayList<>(Role.allHosts());
            round.forEach(fault -> spared.remove(fault.host()));
            round.add(Fault.partial(
                    KINDS.get(random.nextInt(KINDS.size())), spared.get(random.nextInt(spared.size())), random));
        }
        Collections.shuffle(round, random);
        for (Fault fault : round) {
            Thread.sleep(random.nextInt(700));
            fault.inflict(testbed);
            faults++;
        }
        customers.moveCrowd();
        // Long enough for a lease to end, and for the next leader to decide something.
        Thread.sleep(9000 + random.nextInt(3000));
        Collections.shuffle(round, random);
        for (Fault fault : round) {
            Thread.sleep(random.nextInt(700));
            fault.heal(testbed);
        }
        long before = operator.acknowledged();
        awaitWhole(3);
        Waits.until("a change after the healing", () -> operator.acknowledged() > before);
    }

    private Fault.Kind deal(Role role) {
        List<Fault.Kind> deck = decks.computeIfAbsent(role, unused -> new ArrayList<>());
        if (deck.isEmpty()) {
            deck.addAll(KINDS);
            Collections.shuffle(deck, random);
        }
        return deck.remove(0);
    }

    private FleetStatus awaitWhole(int peers) {
        FleetStatus whole = operator.await(
                peers + " peers, and every node ready",
                status -> status.peers().size() == peers
                        && status.nodes().stream()
                                        .filter(node -> node.state().equals("ready"))
                                        .count()
                                == Role.NODE.hosts().size());
        log("WHOLE");
        return whole;
    }

    /** More than half of the budget, so no other node can have as much unless this one has given it up. */
    private void awaitLargestShare(String node) {
        Waits.until(
                "most of the budget at " + node,
                () -> Sighting.latest(testbed.life(node)).share() > BUDGET / 2 + RecordingShop.POOL_SIZE);
    }

    private void awaitConvergence() {
        Waits.await().pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            Outcome history = operator.fleet("history");
            assertThat(history.exit()).isZero();
            List<Revision> revisions = List.of(new Gson().fromJson(history.out(), Revision[].class));
            assertThat(revisions).noneMatch(Revision::isOnTrial);
            for (String node : Role.NODE.hosts()) {
                assertThat(Sighting.latest(testbed.life(node)).ceiling())
                        .as("the ceiling on which %s has converged", node)
                        .isEqualTo(Promises.ceilingOf(node, revisions));
            }
        });
    }

    /** A node that is killed just as it moves between peers only counts as missing, so this may take another try. */
    private void reclaimShareOf(Customers customers) throws Exception {
        for (int triesLeft = 2; ; triesLeft--) {
            String node = customers.crowded();
            awaitLargestShare(node);
            awaitWhole(3);
            log("KILL " + node + " for good");
            testbed.kill(node);
            customers.moveCrowd();
            try {
                awaitLargestShare(customers.crowded());
                return;
            } catch (ConditionTimeoutException e) {
                assertThat(triesLeft)
                        .as("tries to see a killed node's share reclaimed")
                        .isPositive();
                testbed.start(node);
            }
        }
    }

    /** Takes the step again and again, on a thread of its own. */
    static void repeat(Step step) {
        new Thread(() -> endOnFailure(() -> {
                    while (true) {
                        step.take();
                    }
                }))
                .start();
    }

    private static void endOnFailure(Step step) {
        try {
            step.take();
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    static void log(String line) {
        System.out.println(LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS) + " " + line);
    }
}
