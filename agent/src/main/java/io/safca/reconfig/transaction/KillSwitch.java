package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.pool.SwitchBarrier;
import io.safca.protocol.Nanos;
import io.safca.protocol.definition.Configuration;
import io.safca.protocol.settings.Mode;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment.ModeSwitch;
import io.safca.thread.SerialExecutor;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The agent's mode. Unlike any other change it takes effect first and is saved afterwards, so that nothing stands in its way. */
final class KillSwitch {
    private static final long LONGEST_SAVING = 2 * Nanos.SECOND;

    private final Reconfigurer reconfigurer;
    private final EventLog events;
    private final Runnable afterChange;
    private final @Nullable Saver saver;
    private final SerialExecutor savings = new SerialExecutor(64);

    /** A write to the store. */
    interface Saving {
        void to(AmendmentStore store) throws IOException;
    }

    /** Carries one out when its turn comes. */
    interface Saver {
        void save(Saving saving) throws IOException;
    }

    KillSwitch(Reconfigurer reconfigurer, EventLog events, Runnable afterChange, @Nullable Saver saver) {
        this.reconfigurer = reconfigurer;
        this.events = events;
        this.afterChange = afterChange;
        this.saver = saver;
    }

    /** It waits a little for the store, and reports it if the mode will not outlast a restart. */
    void set(Mode mode, Author author) {
        boolean byFleet = author.role() == Author.Role.FLEET;
        Configuration configured = reconfigurer.configured();
        reconfigurer.switchMode(
                new ModeSwitch(mode, configured.mode(), !byFleet && configured.troubled(), byFleet), author);
        afterChange.run();
        SwitchBarrier.await(reconfigurer.pools());
        try {
            if (!save(author).await(LONGEST_SAVING, TimeUnit.NANOSECONDS)) {
                reportUnsaved(author, "the journal does not answer");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The configured mode may have changed. */
    void followConfiguration() {
        if (reconfigurer.rebaseModeSwitch()) {
            var unused = save(Author.AGENT);
        }
    }

    private CountDownLatch save(Author author) {
        CountDownLatch saved = new CountDownLatch(saver == null ? 0 : 1);
        if (saver != null) {
            var unused = savings.offer(() -> {
                try {
                    saver.save(this::write);
                } catch (IOException e) {
                    reportUnsaved(author, String.valueOf(e.getMessage()));
                } finally {
                    saved.countDown();
                }
            });
        }
        return saved;
    }

    private void write(AmendmentStore store) throws IOException {
        ModeSwitch present = reconfigurer.agentMode().modeSwitch();
        store.write(
                present == null ? List.of() : List.of(present), present == null ? List.of(ModeSwitch.KEY) : List.of());
    }

    private void reportUnsaved(Author author, String why) {
        events.report(
                Event.AGENT,
                author,
                Event.FAILURE,
                "to save the mode",
                "it is in force, but may not outlast a restart: " + why);
    }
}
