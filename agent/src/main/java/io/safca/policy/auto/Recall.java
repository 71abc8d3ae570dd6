package io.safca.policy.auto;

import static io.safca.protocol.Text.count;
import static io.safca.protocol.Text.duration;
import static io.safca.protocol.Text.number;

import io.safca.model.Sample;
import io.safca.protocol.Nanos;

/**
 * The credit is withdrawn, and the tasks in flight are the experiment. If they finish faster than the residents alone
 * could have, threads did help, and the credit is back within a run time: a wrong recall is cheap. If they do not, no more
 * were fed to the bottleneck while the agent found out.
 */
final class Recall implements LendingPhase {
    private static final double PASSING_SHARE = 0.35;
    private static final long LEAST_NOTICE = 250 * Nanos.MILLI;

    /** A stall of the machine can fail an experiment this short, so a loan that has proved itself gets a second chance. */
    private static final long LONGEST_HICCUP = 20 * Nanos.MILLI;

    private final int inFlight;
    private final double borne;
    private final boolean givesNotice;
    private final HoldOff.Suspects suspects;
    private TaskProgress since = TaskProgress.NONE;

    Recall(LoadSample look, double borne, boolean givesNotice) {
        this.inFlight = look.busy();
        this.borne = borne;
        this.givesNotice = givesNotice;
        int overdue = -look.stuck();
        for (Sample.Running task : look.sample().running()) {
            overdue += look.now() - task.startedAt() > (1 + look.variation()) * look.run() ? 1 : 0;
        }
        this.suspects = new HoldOff.Suspects(look.stuck() + Math.max(1, overdue / 2), borne);
    }

    @Override
    public int extra() {
        return 0;
    }

    @Override
    public Move next(LoadSample look) {
        since = since.plus(look.work());
        double residentsCould = look.own() * since.elapsed() / look.run();
        boolean over = since.elapsed() >= (1.3 + look.variation()) * look.run();
        boolean passed = since.completed() > 1.05 * residentsCould + PASSING_SHARE * Math.max(1, inFlight - look.own());
        if (passed || (over && givesNotice && since.elapsed() < LONGEST_HICCUP)) {
            long notice = givesNotice ? look.now() + Math.max(LEAST_NOTICE, (long) (10 * look.run())) : 0;
            return Move.to(new OpenCredit(borne, notice));
        }
        if (!over) {
            return Move.to(this);
        }
        String finding = "with " + count(inFlight, "thread") + " busy, " + count(Math.round(since.completed()), "task")
                + " finished in " + duration(since.elapsed()) + ", where " + look.own() + " usually finish "
                + number(residentsCould);
        return HoldOff.recall(look, 0, finding, suspects);
    }
}
