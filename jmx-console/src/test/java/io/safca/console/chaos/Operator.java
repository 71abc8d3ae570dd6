package io.safca.console.chaos;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.fleet.peer.FleetStatus;
import io.safca.testkit.Outcome;
import io.safca.testkit.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the console's commands, and notes what it was told. Each of its scripts sets a ceiling that no other does. */
final class Operator {
    final List<Change> changes = new CopyOnWriteArrayList<>();

    /** Hold it to keep the operator from making changes. It guards the fields below. */
    final Lock turn = new ReentrantLock(true);

    private final Path folder;
    private final Random random;
    private final Deque<Long> undoable = new ArrayDeque<>();
    private int ceiling = 100;

    /** @param result as {@code --json} has it, or {@code unknown} if no peer has answered */
    record Change(String id, long revision, String result) {
        boolean isAcknowledged() {
            return result.equals("changed");
        }
    }

    Operator(Path folder, long seed) {
        this.folder = folder;
        this.random = new Random(seed);
    }

    void changeSomething() throws InterruptedException {
        turn.lock();
        try {
            int choice = random.nextInt(10);
            if (choice < 2 && !undoable.isEmpty()) {
                change("undo", undoable.removeLast().toString());
            } else if (choice == 2) {
                set("--canary", "--canary-for=2s", "--canary-tolerance=100000");
            } else {
                Change made = choice == 3 ? set("--label=name=web-2") : set();
                if (made.isAcknowledged()) {
                    undoable.add(made.revision);
                }
            }
        } finally {
            turn.unlock();
        }
        Thread.sleep(500);
    }

    Change set(String... options) {
        List<String> arguments = new ArrayList<>(List.of("set", "orders:ceiling=" + ++ceiling));
        arguments.addAll(List.of(options));
        return change(arguments.toArray(String[]::new));
    }

    Change change(String... arguments) {
        Outcome outcome = fleet(arguments);
        Change change = new Change("", 0, "unknown");
        if (!outcome.out().isBlank()) {
            JsonObject json = JsonParser.parseString(outcome.out()).getAsJsonObject();
            change = new Change(
                    json.get("id").getAsString(),
                    json.get("revision").isJsonNull() ? 0 : json.get("revision").getAsLong(),
                    json.get("result").getAsString());
        }
        ChaosRun.log(String.join(" ", arguments) + ": " + change.result + " "
                + outcome.err().strip());
        changes.add(change);
        return change;
    }

    long acknowledged() {
        return changes.stream().filter(Change::isAcknowledged).count();
    }

    Outcome fleet(String... arguments) {
        List<String> all = new ArrayList<>(List.of("fleet"));
        all.addAll(List.of(arguments));
        all.addAll(List.of(
                "--json",
                "--peer=" + String.join(",", Testbed.PEER_URLS),
                "--cacert=" + folder.resolve("peers.pem"),
                "--password-file=" + folder.resolve("operators.password")));
        return InProcess.run(all.toArray(String[]::new));
    }

    FleetStatus await(String what, Predicate<FleetStatus> reached) {
        return Waits.await()
                .alias(what)
                .atMost(Duration.ofMinutes(4)) // A busy machine starts JVMs and lets leases lapse for a long while.
                .pollInterval(Duration.ofMillis(500))
                .until(this::status, status -> status != null && status.current() && reached.test(status));
    }

    private @Nullable FleetStatus status() {
        Outcome outcome = fleet("status");
        return outcome.out().isBlank() ? null : new Gson().fromJson(outcome.out(), FleetStatus.class);
    }
}
