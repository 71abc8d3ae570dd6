package io.safca.console.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import io.safca.console.fleet.budget.Ledger;
import io.safca.console.fleet.revision.History;
import io.safca.console.fleet.revision.Revision;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a fleet promises, checked against etcd's history and what operator, nodes and hooks have noted. No peer is asked. */
record Promises(Testbed testbed, EtcdHistory etcd) {
    /** A revision stays in the settings for at least so many more. */
    private static final int KEPT = 100;

    void noAcknowledgedChangeIsLost(List<Operator.Change> changes) {
        List<History> settings = etcd.values(History.KEY, History.class);
        Map<String, Revision> made = new HashMap<>();
        settings.forEach(each -> each.revisions().forEach(revision -> made.put(revision.id(), revision)));
        Set<String> undone = made.values().stream()
                .filter(revision -> revision.kind() == Revision.Kind.UNDO)
                .map(Revision::text)
                .collect(Collectors.toSet());
        for (Operator.Change change : changes) {
            Revision last = made.get(change.id());
            if (change.isAcknowledged()) {
                assertThat(last).as("the acknowledged %s", change).isNotNull();
                assertThat(last.state())
                        .as("the acknowledged %s", change)
                        .isEqualTo(
                                undone.contains(Long.toString(change.revision()))
                                        ? Revision.State.UNDONE
                                        : Revision.State.IN_FORCE);
                assertThat(settings)
                        .as("the settings after the acknowledged %s", change)
                        .filteredOn(each ->
                                each.lastNumber() >= change.revision() && each.lastNumber() < change.revision() + KEPT)
                        .allMatch(each -> each.withId(change.id()).isPresent());
            } else if (change.result().equals("unchanged") && last != null) {
                assertThat(last.state()).as("the refused %s", change).isEqualTo(Revision.State.UNDONE);
            }
        }
    }

    /** The ceiling that those revisions give a node, worked out without the peers' code. */
    static int ceilingOf(String node, List<Revision> revisions) {
        return revisions.stream()
                .filter(each -> each.text().contains("ceiling"))
                .filter(each -> each.state() == Revision.State.IN_FORCE
                        ? each.selector().getOrDefault("name", node).equals(node)
                        : each.state() == Revision.State.ON_CANARY
                                && each.trial() != null
                                && each.trial().node().equals(node))
                .mapToInt(each -> Integer.parseInt(each.text().replaceAll("\\D", "")))
                .max()
                .orElse(0);
    }

    /** Returns the terms in which something was decided. */
    long onlyTheElectedPeerDecides() {
        List<EtcdHistory.Write> decisions = etcd.writes().stream()
                .dropWhile(write -> write.electedTerm() == 0) // The import
                .filter(write ->
                        write.term() != 0 || Set.of(Ledger.KEY, "actions").contains(write.key()))
                .toList();
        assertThat(decisions)
                .as("decisions of a peer that was not the elected one")
                .filteredOn(write -> write.term() != write.electedTerm())
                .isEmpty();
        return decisions.stream().map(EtcdHistory.Write::term).distinct().count();
    }

    /** Whatever a node has held, the table held for it, and in that order. */
    void nodesObeyOnlyTheTable() throws IOException {
        List<History> settings = etcd.values(History.KEY, History.class);
        List<Ledger> ledgers = etcd.values(Ledger.KEY, Ledger.class);
        for (Testbed.Life node : testbed.lives(Role.NODE)) {
            List<Sighting> seen = Sighting.of(node).stream()
                    .filter(each -> each.version() >= settings.get(0).version())
                    .toList();
            assertFollows(
                    node.host + "'s versions",
                    seen.stream().map(Sighting::version),
                    settings.stream().map(History::version));
            assertFollows(
                    node.host + "'s shares",
                    seen.stream().map(Sighting::share).filter(share -> share > 0),
                    ledgers.stream()
                            .flatMap(ledger -> ledger.sharesOf(node.host).budgets().values().stream())
                            .flatMap(share -> share.threads().values().stream()));
            // A canary may go back by itself, so ceilings have no order.
            assertThat(seen.stream().map(Sighting::ceiling))
                    .as("%s's ceilings", node.host)
                    .isSubsetOf(settings.stream()
                            .map(each -> ceilingOf(node.host, each.revisions()))
                            .toList());
        }
    }

    private static <T> void assertFollows(String what, Stream<T> held, Stream<T> written) {
        List<T> rest = written.toList();
        for (T each : held.toList()) {
            assertThat(rest).as("what the table held next of %s", what).contains(each);
            rest = rest.subList(rest.indexOf(each), rest.size());
        }
    }

    /** Each program was run for a leader that had noted it while it was the elected one. Returns how many were. */
    int hooksObeyOnlyTheElectedPeer() throws IOException {
        Set<String> noted = new HashSet<>();
        for (EtcdHistory.Write write : etcd.of("actions")) {
            for (Map.Entry<String, JsonElement> action :
                    write.value().getAsJsonObject("actions").entrySet()) {
                JsonElement program = action.getValue()
                        .getAsJsonObject()
                        .getAsJsonObject("progress")
                        .get("program");
                noted.add(write.electedTerm() + " " + action.getKey() + " " + program);
            }
        }
        List<String> calls = Files.readAllLines(testbed.folder.resolve("hooks.log"));
        assertThat(calls).as("the hooks' term, action and program").isNotEmpty().isSubsetOf(noted);
        return calls.size();
    }

    /**
     * Returns the most that the nodes held at once above their pools' minimums. A share counts as lowered from the first instant at
     * which it may have been, and as raised from the last, so a slow recorder reports no excess that was not there.
     */
    int sharesStayWithin(int budget) throws IOException {
        Map<Long, Integer> steps = new TreeMap<>();
        for (Testbed.Life node : testbed.lives(Role.NODE)) {
            int held = 0;
            for (Sighting each : Sighting.of(node)) {
                int next = Math.max(0, each.share() - RecordingShop.POOL_SIZE);
                steps.merge(
                        Math.min(node.end, next > held ? each.notAfter() : each.notBefore()),
                        next - held,
                        Integer::sum);
                held = next;
            }
            steps.merge(node.end, -held, Integer::sum);
        }
        List<Integer> sums = new ArrayList<>(List.of(0));
        steps.values().forEach(step -> sums.add(sums.get(sums.size() - 1) + step));
        int most = sums.stream().reduce(0, Math::max);
        assertThat(most).as("the most threads held above the minimums").isBetween(1, budget);
        return most;
    }

    /** A token that has expired is refused once. A campaign that waits with one has it refused a thousand times a second. */
    void membersAreNotKeptSpinning() throws IOException {
        for (Testbed.Life member : testbed.lives(Role.MEMBER)) {
            assertThat(member.process
                            .output()
                            .lines()
                            .filter(line -> line.contains("invalid auth token"))
                            .count())
                    .as("tokens that %s has refused", member.host)
                    .isLessThan(1000);
        }
    }

    /** No library's warning or stack trace. */
    void peersLogNoNoise() throws IOException {
        for (Testbed.Life peer : testbed.lives(Role.PEER)) {
            assertThat(peer.process.output())
                    .as("the log of %s", peer.host)
                    .doesNotContainPattern("Exception|SEVERE|WARNING|\\tat ");
        }
    }
}
