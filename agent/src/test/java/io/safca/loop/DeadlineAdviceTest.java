package io.safca.loop;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Sample;
import io.safca.pool.Pool;
import io.safca.protocol.Nanos;
import io.safca.reconfig.ReconfigFixture;
import org.junit.jupiter.api.Test;

/** Six requests are held, and a task has waited for a second. */
class DeadlineAdviceTest extends ReportFixture {
    @Test
    void whileMoreCanBeHeldALongWaitIsNoNews() {
        consider("", 1);

        assertThat(logged()).isEmpty();
    }

    @Test
    void aQueueThatHasJustEmptiedIsNoNews() {
        consider("ceiling=1x", 0);

        assertThat(logged()).isEmpty();
    }

    @Test
    void atTheCeilingItAdvisesADeadline() {
        consider("ceiling=1x", 1);

        assertThat(logged()).singleElement().asString().contains("6 requests held, and no more can be", "late=refuse");
    }

    private void consider(String options, int queued) {
        ReconfigFixture fixture = new ReconfigFixture(options);
        Pool pool = fixture.pools.open("http");
        fixture.pools.queue(pool, queued);
        Sample waiting = sample(Nanos.SECOND);
        Sample holding = new Sample(
                waiting.now(),
                waiting.elapsed(),
                false,
                waiting.counts(),
                waiting.workers(),
                waiting.queue(),
                waiting.running(),
                waiting.finished(),
                waiting.cpu(),
                new Sample.SlowEndpoints(4, 6, false, ""));
        new DeadlineAdvice(pool, events).consider(holding, fixture.effective(pool), pool.requests());
    }
}
