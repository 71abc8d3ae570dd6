package io.safca.console.cli.fleet;

import io.safca.console.connection.Pause;
import io.safca.console.fleet.peer.RemotePeer;
import io.safca.console.fleet.revision.ChangeOutcome;
import io.safca.console.fleet.revision.ChangeOutcome.Result;
import io.safca.console.fleet.revision.Revision;
import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.Objects;

/** A command that makes a revision when it is given a peer. */
abstract class RevisingCommand extends FleetSubcommand {
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    /** A trial outlasts the loss of the peers for about so long. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    final Report revise(RemotePeer peer, Revision asked, boolean dryRun) {
        ChangeOutcome outcome = peer.revise(asked, dryRun);
        Revision made = outcome.revision();
        if (made != null && outcome.result() == Result.ON_TRIAL) {
            tell("revision " + made.number() + " is tried on "
                    + Objects.requireNonNull(made.trial()).node()
                    + "; the peers carry on if this command ends, and `safca fleet undo` calls it off");
            awaitVerdict(peer, made);
            outcome = peer.revise(asked, /* dryRun= */ false);
        }
        Report report = RevisionReport.of(asked, outcome, dryRun);
        try {
            RevisionReport.requireSuccess(outcome, dryRun);
        } catch (Failure e) {
            print(report);
            throw e;
        }
        return report;
    }

    private void awaitVerdict(RemotePeer peer, Revision tried) {
        long heardAt = System.nanoTime();
        for (Revision last = tried; last.isOnTrial(); ) {
            Pause.of(LOOK_EVERY);
            try {
                Revision now = peer.history().withId(tried.id()).orElse(last);
                heardAt = System.nanoTime();
                if (now.state() == Revision.State.ON_CANARY && last.state() != now.state()) {
                    tell("the canary has the change, and is being watched");
                }
                last = now;
            } catch (Failure e) {
                if (System.nanoTime() - heardAt > PATIENCE.toNanos()) {
                    throw new Failure(
                            e.getMessage() + "; `safca fleet history` will show how revision " + tried.number()
                                    + " ended",
                            e);
                }
            }
        }
    }
}
