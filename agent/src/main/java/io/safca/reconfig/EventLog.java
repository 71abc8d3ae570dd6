package io.safca.reconfig;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.thread.BackgroundTask;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The latest events, in order. Each subscriber is told on a thread of its own, so one that blocks holds up no decision. */
public final class EventLog {
    private static final int KEPT = 1000;

    private final ArrayDeque<Event> events = new ArrayDeque<>();
    private final List<BackgroundTask> subscribers = new CopyOnWriteArrayList<>();
    private long sequence;

    public void add(String pool, String who, String subject, Object from, Object to, String reason) {
        add(pool, new Author(Author.Role.AGENT, who, "", 0), subject, from, to, reason);
    }

    /** An event that changes nothing. {@code about} names what it concerns. */
    public void report(String pool, Author author, String subject, String about, String reason) {
        add(pool, author, subject, "", about, reason);
    }

    /** The author's own reason follows the one given. A refusal or a failure is always trouble, as with {@link #warn}. */
    public void add(String pool, Author author, String subject, Object from, Object to, String reason) {
        boolean trouble = subject.equals(Event.REFUSAL) || subject.equals(Event.FAILURE);
        append(pool, author, subject, from, to, reason, trouble);
    }

    /** As {@code add}, for an event that an operator should look into. It is logged at WARN. */
    public void warn(String pool, Author author, String subject, Object from, Object to, String reason) {
        append(pool, author, subject, from, to, reason, /* trouble= */ true);
    }

    private void append(
            String pool, Author author, String subject, Object from, Object to, String reason, boolean trouble) {
        synchronized (this) {
            if (events.size() == KEPT) {
                events.removeFirst();
            }
            events.add(new Event(
                    ++sequence,
                    Instant.ofEpochMilli(System.currentTimeMillis()),
                    pool,
                    author.who(),
                    subject,
                    from.toString(),
                    to.toString(),
                    author.why().isEmpty() ? reason : reason + "; why: " + author.why(),
                    author.cascade(),
                    trouble));
        }
        for (BackgroundTask subscriber : subscribers) {
            subscriber.request();
        }
    }

    /** The events after the one with that sequence number. The first has number 1. */
    public synchronized List<Event> since(long sequence) {
        return events.stream().filter(event -> event.sequence() > sequence).toList();
    }

    public synchronized long lastSequence() {
        return sequence;
    }

    /** Passes on every later event. */
    public void subscribe(Consumer<Event> listener) {
        subscribers.add(new BackgroundTask(new Delivery(listener, lastSequence())));
    }

    private final class Delivery implements Runnable {
        private final Consumer<Event> listener;
        private long delivered;

        Delivery(Consumer<Event> listener, long delivered) {
            this.listener = listener;
            this.delivered = delivered;
        }

        @Override
        public void run() {
            for (Event event : since(delivered)) {
                delivered = event.sequence();
                listener.accept(event);
            }
        }
    }
}
