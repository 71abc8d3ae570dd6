package io.safca.plugin;

import static io.safca.protocol.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.api.PoolPolicy;
import io.safca.model.Decision;
import io.safca.model.Plan;
import io.safca.model.Sample;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.state.Counts;
import io.safca.protocol.state.Verdict;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class UserPolicyRunnerTest {
    private static final Plan THREE_MORE = new Plan(Architecture.ELASTIC, 3, new Plan.Trigger.Always());

    private final Semaphore answers = new Semaphore(0);
    private final Semaphore never = new Semaphore(0);
    private final List<PoolPolicy.Figures> asked = new CopyOnWriteArrayList<>();

    /** It lends three threads at first. */
    private UserPolicyRunner guest(Runnable afterwards) {
        PoolPolicy policy = new PoolPolicy() {
            @Override
            public String name() {
                return "mine";
            }

            @Override
            public Choice decide(Figures pool) {
                asked.add(pool);
                if (asked.size() > 1) {
                    afterwards.run();
                }
                return new Choice(Staffing.ELASTIC, 3, "it is\nbusy");
            }
        };
        UserPolicyRunner guest =
                new UserPolicyRunner(() -> policy, "orders", SECOND, () -> Verdict.SATURATED, answers::release);
        assertThat(guest.decide(sample(SECOND)).plan()).isEqualTo(Plan.HSHA);
        answers.acquireUninterruptibly();
        assertThat(guest.decide(sample(SECOND + 1))).isEqualTo(Decision.because(THREE_MORE, "\"it is?busy\""));
        return guest;
    }

    private static Sample sample(long now) {
        return new Sample(
                now,
                SECOND,
                false,
                new Counts(10, 5, 0, 0),
                new Sample.Workers(4, 32, 4, 0),
                new Sample.Queue(6, 10, 0),
                List.of(),
                List.of(),
                Sample.Cpu.UNKNOWN);
    }

    @Test
    void aPolicyThatThrowsIsDropped() {
        UserPolicyRunner guest = guest(() -> {
            throw new AssertionError("oops");
        });
        guest.decide(sample(2 * SECOND));
        answers.acquireUninterruptibly();

        Decision decision = guest.decide(sample(3 * SECOND));
        assertThat(decision.plan()).isEqualTo(Plan.HSHA);
        assertThat(decision.reason()).contains("oops");
        assertThat(asked.get(0))
                .isEqualTo(new PoolPolicy.Figures("orders", 4, 32, 0, 0, 6, 0, 10, 5, 0, 0, "SATURATED"));
    }

    @Test
    void aPolicyThatHangsLosesItsLoan() {
        UserPolicyRunner guest = guest(never::acquireUninterruptibly);
        guest.decide(sample(2 * SECOND));

        assertThat(guest.decide(sample(7 * SECOND))).isEqualTo(Decision.quiet(THREE_MORE));
        assertThat(guest.decide(sample(7 * SECOND + 1)).reason()).contains("has not answered for 5 s");
        never.release();
        answers.acquireUninterruptibly();
        assertThat(guest.decide(sample(9 * SECOND))).isEqualTo(Decision.quiet(Plan.HSHA));
    }
}
