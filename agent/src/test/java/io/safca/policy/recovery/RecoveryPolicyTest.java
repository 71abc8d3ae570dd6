package io.safca.policy.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.policy.SampleSequence;
import org.junit.jupiter.api.Test;

class RecoveryPolicyTest {
    private final SampleSequence pool = new SampleSequence(new RecoveryPolicy(SampleSequence.INTERVAL));

    @Test
    void oneIntervalOfArrivalsWithoutCompletionsBringsAFreshSet() {
        allWorkersTakeATask();

        Decision waiting = pool.arrive(40).after(0.9);
        Decision switching = pool.arrive(1).after(0.1);

        assertThat(waiting.plan()).isEqualTo(Plan.HSHA);
        assertThat(switching.plan()).isEqualTo(Plan.leaderFollowers(4));
        assertThat(switching.reason())
                .isEqualTo("41 tasks arrived and none completed in 1 s; 4 workers taken to be stuck");
    }

    @Test
    void itsOwnLooksFindAStallWellWithinTwoIntervals() {
        Decision decision = allWorkersTakeATask();
        double intervals = 0;
        while (decision.plan().equals(Plan.HSHA) && intervals < 2) {
            double look = (double) decision.lookAgainIn() / SampleSequence.INTERVAL;
            intervals += look;
            decision = pool.arrive(1).after(look);
        }

        assertThat(intervals).isBetween(0.99, 1.2);
    }

    @Test
    void oneCompletionRestartsTheInterval() {
        allWorkersTakeATask();
        pool.arrive(40).release(1).start(1).after(0.9);

        assertThat(pool.arrive(40).after(0.9).plan()).isEqualTo(Plan.HSHA);
    }

    @Test
    void aStallWithoutArrivalsIsLeftAlone() {
        allWorkersTakeATask();

        assertThat(pool.after(5).plan()).isEqualTo(Plan.HSHA);
    }

    @Test
    void longTasksThatKeepNothingWaitingAreLeftAlone() {
        assertThat(pool.arrive(3).start(3).after(5).plan()).isEqualTo(Plan.HSHA);
    }

    @Test
    void idleTimeIsNoPartOfAStall() {
        pool.complete(1, 100).after(1);
        pool.after(600);

        assertThat(pool.arrive(30).start(4).queue(25, 25).after(0.5).plan()).isEqualTo(Plan.HSHA);
    }

    @Test
    void aPauseOfTheJvmIsNoStall() {
        allWorkersTakeATask();

        assertThat(pool.arrive(10).late().after(3).plan()).isEqualTo(Plan.HSHA);
    }

    @Test
    void aFreshSetHasAnIntervalOfItsOwn() {
        stall();

        Decision patient = pool.arrive(40).start(4).after(0.9);
        Decision again = pool.arrive(10).after(0.2);

        assertThat(patient.plan()).isEqualTo(Plan.leaderFollowers(4));
        assertThat(patient.reason()).isNull();
        assertThat(again.plan()).isEqualTo(Plan.leaderFollowers(8));
    }

    @Test
    void whenNoFreshWorkerCanStartItDoesNotRepeatItself() {
        stall();

        assertThat(pool.arrive(250).after(5).reason()).isNull();
    }

    @Test
    void workersThatComeBackEndTheirLoansButLeaderFollowersStays() {
        stall();

        assertThat(pool.start(4).release(3).after(0.1).plan()).isEqualTo(Plan.leaderFollowers(1));
        assertThat(pool.release(5).queue(0, 25).after(10).plan()).isEqualTo(Plan.leaderFollowers(0));
    }

    private Decision allWorkersTakeATask() {
        return pool.arrive(50).complete(21, 100).start(4).queue(25, 25).after(0.5);
    }

    private void stall() {
        allWorkersTakeATask();
        assertThat(pool.arrive(50).after(1).plan()).isEqualTo(Plan.leaderFollowers(4));
    }
}
