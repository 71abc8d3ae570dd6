package io.safca.startup;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.protocol.Nanos;
import io.safca.protocol.config.Options;
import io.safca.protocol.config.Reloader;
import io.safca.protocol.definition.Configuration;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.transaction.Transactions;
import io.safca.thread.Ticker;
import java.nio.file.Path;

/** Keeps the configuration file in force. */
final class FileWatch implements Reloader.Outcome {
    private static final long LOOK_EVERY = 500 * Nanos.MILLI;

    private final Transactions transactions;
    private final EventLog events;

    private FileWatch(Transactions transactions, EventLog events) {
        this.transactions = transactions;
        this.events = events;
    }

    static Reloader of(Options options, Path file, Transactions transactions, EventLog events) {
        return new Reloader(options, file, new FileWatch(transactions, events));
    }

    static void start(Reloader reloader) {
        new Ticker(() -> {
                    reloader.poll();
                    return LOOK_EVERY;
                })
                .start();
    }

    @Override
    public String commit(Configuration configuration, String note) {
        return transactions.configure(configuration, note);
    }

    @Override
    public void refused(String why) {
        events.report(
                Event.AGENT,
                Author.FILE,
                Event.REFUSAL,
                "of the new configuration",
                why + "; the last good settings stay until the file changes or reload() is called");
    }
}
