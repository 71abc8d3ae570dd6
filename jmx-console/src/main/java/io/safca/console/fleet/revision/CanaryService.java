package io.safca.console.fleet.revision;

import io.safca.console.fleet.Fleet;
import io.safca.console.fleet.Member;
import io.safca.console.fleet.NodeReply;
import io.safca.console.fleet.commit.Canary;
import io.safca.console.fleet.revision.Revision.State;
import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable.Term;
import io.safca.console.text.Failure;
import io.safca.protocol.state.Standing;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries trials through. A new leader begins one afresh that was only being measured. It undoes one that has reached its canary,
 * since the figures from before the change went with the old leader.
 */
public record CanaryService(Revisions revisions, Consumer<String> news) implements LeaderService {
    private static final Duration LOOK_EVERY = Duration.ofMillis(200);

    @Override
    public void lead(Term term) throws InterruptedException {
        while (true) {
            Revision open = revisions.history().get().find(Revision::isOnTrial).orElse(null);
            if (open == null) {
                Thread.sleep(LOOK_EVERY.toMillis());
            } else if (open.state() == State.ON_CANARY) {
                end(open, "the peer that watched its canary was lost", term);
            } else {
                String objection = judge(open, term);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                end(open, objection, term);
            }
        }
    }

    /** Returns why the rest are not to follow; null if they are. */
    private @Nullable String judge(Revision tried, Term term) {
        Revision.Trial trial = Objects.requireNonNull(tried.trial());
        Fleet fleet = revisions.fleet();
        Member node = fleet.members().stream()
                .filter(each -> each.name().equals(trial.node()))
                .findFirst()
                .orElse(null);
        if (node == null) {
            return "the canary " + trial.node() + " has gone";
        }
        return new Canary(node, Duration.ofMillis(trial.watchMillis()), trial.tolerance())
                .judge(
                        fleet,
                        trial.pools(),
                        Duration.ofSeconds(1),
                        () -> stillOpen(tried),
                        () -> putOn(node, tried, term),
                        line -> news.accept("revision " + tried.number() + ": " + line));
    }

    private @Nullable String stillOpen(Revision tried) {
        Revision now = revisions.history().get().withId(tried.id()).orElseThrow();
        if (now.trialExpires() != 0 && now.trialExpires() <= System.currentTimeMillis()) {
            return "the canary went back before it had been judged";
        }
        return now.isOnTrial() ? null : now.note();
    }

    /** A canary that does not take the change whole would pass for a good one. */
    private @Nullable String putOn(Member node, Revision tried, Term term) {
        List<String> before = drift(revisions.history().get(), node);
        History made = revisions
                .history()
                .update(
                        present -> present.advanced(
                                tried, State.MEASURING, State.ON_CANARY, "", System.currentTimeMillis()),
                        term);
        return drift(made, node).stream()
                .filter(line -> !before.contains(line))
                .findFirst()
                .map(line -> "the canary " + node.name() + " does not follow it: " + line)
                .orElse(null);
    }

    private List<String> drift(History settings, Member node) {
        NodeReply<Standing> reply = revisions.deliver(settings, List.of(node)).get(0);
        return reply.answer()
                .orElseThrow(() -> new Failure("the canary " + node.name() + " is missing: " + reply.why()))
                .drift();
    }

    private void end(Revision tried, @Nullable String objection, Term term) {
        History made = revisions
                .history()
                .update(
                        present -> {
                            long now = System.currentTimeMillis();
                            return objection == null
                                    ? present.advanced(tried, State.ON_CANARY, State.IN_FORCE, "", now)
                                    : present.advanced(tried, State.MEASURING, State.UNDONE, objection, now)
                                            .advanced(tried, State.ON_CANARY, State.UNDONE, objection, now);
                        },
                        term);
        Revision ended = made.withId(tried.id()).orElseThrow();
        news.accept("revision " + tried.number()
                + (ended.state() == State.IN_FORCE ? " is in force" : " is undone, because " + ended.note()));
    }
}
