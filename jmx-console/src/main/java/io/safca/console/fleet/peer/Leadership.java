package io.safca.console.fleet.peer;

import io.safca.console.fleet.table.LeaderService;
import io.safca.console.fleet.table.SharedTable.Term;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the leader's services, each on a thread, for as long as this peer's term lasts. One thread calls it. */
final class Leadership {
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    private final List<LeaderService> services;
    private final Consumer<String> news;
    private volatile @Nullable Term term;
    private List<Thread> threads = List.of();

    Leadership(List<LeaderService> services, Consumer<String> news) {
        this.services = services;
        this.news = news;
    }

    void follow(@Nullable Term now) {
        if (term != null && !term.equals(now)) {
            term = null;
            threads.forEach(Thread::interrupt);
            news.accept("this peer is no longer the leader");
        }
        // The services of one term end before those of the next begin.
        if (term == null && now != null && threads.stream().noneMatch(Thread::isAlive)) {
            term = now;
            news.accept("this peer is the leader, in term " + now.number());
            threads = services.stream()
                    .map(service -> new Thread(() -> run(service, now), "safca-leader"))
                    .toList();
            threads.forEach(thread -> thread.setDaemon(true));
            threads.forEach(Thread::start);
        }
    }

    private void run(LeaderService service, Term own) {
        String told = "";
        try {
            while (own.equals(term)) {
                try {
                    service.lead(own);
                } catch (RuntimeException e) {
                    String why = Objects.requireNonNullElse(e.getMessage(), e.toString());
                    if (own.equals(term) && !why.equals(told)) {
                        news.accept("a service of the leader starts again, because " + why);
                    }
                    told = why;
                    Thread.sleep(RETRY_AFTER.toMillis());
                }
            }
        } catch (InterruptedException e) {
            // The term is over.
        }
    }
}
