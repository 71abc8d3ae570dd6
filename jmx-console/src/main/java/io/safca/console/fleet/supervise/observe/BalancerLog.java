package io.safca.console.fleet.supervise.observe;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Real users' requests, round by round. */
final class BalancerLog implements AutoCloseable {
    /** A balancer logs some lines that are no requests; so many in a row are in a format that is not understood. */
    private static final int STRANGE_LINES = 50;

    private final Path file;
    private final FileTail tail;
    private final Duration limit;
    private final Consumer<String> news;
    private Traffic traffic = Traffic.NONE;
    private long strange;
    private boolean unreadable;

    BalancerLog(Path file, Duration limit, Consumer<String> news) {
        this.file = file;
        this.tail = new FileTail(file);
        this.limit = limit;
        this.news = news;
    }

    /** Since the last call; null if the log cannot be read. */
    @Nullable
    Traffic read() {
        traffic = Traffic.NONE;
        try {
            tail.read(this::take);
            unreadable = false;
            return traffic;
        } catch (IOException e) {
            if (!unreadable) {
                String why = e instanceof NoSuchFileException ? "does not exist" : "cannot be read (" + e + ")";
                news.accept("the balancer's log " + file + " " + why + ": no node is removed without it");
            }
            unreadable = true;
            return null;
        }
    }

    private void take(String line) {
        Optional<LoggedRequest> request = LoggedRequest.parse(line);
        if (request.isPresent()) {
            traffic = traffic.plus(request.get().count(limit));
            strange = 0;
        } else if (++strange == STRANGE_LINES) {
            news.accept(
                    "the last " + STRANGE_LINES + " lines of " + file + " are not understood as requests: HAProxy needs"
                            + " `option httplog`, and nginx its combined format followed by $request_time");
        }
    }

    @Override
    public void close() throws IOException {
        tail.close();
    }
}
