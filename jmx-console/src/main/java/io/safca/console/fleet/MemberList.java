package io.safca.console.fleet;

import io.safca.console.text.Failure;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The members as they were last read. After the first, a reading is made in the background and taken over later, so a source
 * that is slow or down holds up no refresh and empties no fleet.
 */
final class MemberList {
    private static final long READ_EVERY = Duration.ofSeconds(1).toNanos();

    /** A file is read in much less, so a change to one shows at once. */
    private static final long WAIT_MILLIS = 50;

    private final Membership membership;
    private final Consumer<String> news;

    /** All guarded by this. */
    private List<Member> members;

    private long readAt = System.nanoTime();
    private @Nullable FutureTask<List<Member>> reading;
    private String problem = "";

    MemberList(Membership membership, Consumer<String> news) {
        this.membership = membership;
        this.news = news;
        this.members = membership.read();
    }

    synchronized List<Member> members() {
        boolean due = reading == null && System.nanoTime() - readAt >= READ_EVERY;
        if (due) {
            reading = new FutureTask<>(this::readAgain);
            Thread reader = new Thread(reading, "safca-members");
            reader.setDaemon(true);
            reader.start();
        }
        if (reading != null) {
            takeOver(reading, due ? WAIT_MILLIS : 0);
        }
        return members;
    }

    /** A file that is being rewritten is empty for a moment, and a fleet of no nodes would have none to show as missing. */
    private List<Member> readAgain() {
        List<Member> read = membership.read();
        if (read.isEmpty()) {
            throw new Failure(membership + " names no node");
        }
        return read;
    }

    private void takeOver(FutureTask<List<Member>> next, long waitMillis) {
        try {
            members = next.get(waitMillis, TimeUnit.MILLISECONDS);
            problem = "";
        } catch (TimeoutException stillReading) {
            return;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        } catch (ExecutionException e) {
            String why = e.getCause() instanceof Exception cause ? Failure.describe(cause) : e.toString();
            if (!why.equals(problem)) {
                news.accept(why + "; the last list of nodes stays in use");
            }
            problem = why;
        }
        reading = null;
        readAt = System.nanoTime();
    }
}
