package io.safca.console.top;

import io.safca.console.text.Failure;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.SampleSource;
import io.safca.console.top.sample.TopSample;
import io.safca.console.top.view.ConfirmedChange;
import io.safca.console.top.view.Key;
import io.safca.console.top.view.ViewState;
import io.safca.protocol.mbean.PoolMXBean;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jline.keymap.BindingReader;
import org.jline.keymap.KeyMap;
import org.jline.terminal.Terminal;

/**
 * Runs the live view. The calling thread reads keys, and one other talks to the agent, so keys work while the agent
 * is silent. This object's lock guards the view, and is never held during a call to the agent.
 */
public final class LiveView {
    private static final Duration LAST_ANSWER = Duration.ofSeconds(5);

    private final SampleSource source;
    private final ViewState view;
    private final FullScreen screen;
    private final ScheduledExecutorService caller = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "safca-top");
        thread.setDaemon(true);
        return thread;
    });

    /** Only the thread that reads keys uses it. */
    private Future<?> lastChange = CompletableFuture.completedFuture(null);

    private LiveView(SampleSource source, ViewState view, FullScreen screen) {
        this.source = source;
        this.view = view;
        this.screen = screen;
    }

    /** Returns when the operator quits. If the first sample fails, it throws and leaves the screen alone. */
    public static void show(Terminal terminal, String target, SampleSource source, Duration interval, PoolOrder order) {
        ViewState view = new ViewState(source.sample(), order);
        try (FullScreen screen = new FullScreen(terminal, target)) {
            new LiveView(source, view, screen).run(terminal, interval);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task shows its own failures.
    private void run(Terminal terminal, Duration interval) {
        KeyMap<Key> keys = Key.bindings(terminal);
        BindingReader reader = new BindingReader(terminal.reader());
        terminal.handle(Terminal.Signal.WINCH, signal -> update(unchanged -> {}));
        update(unchanged -> {});
        caller.scheduleWithFixedDelay(this::sample, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
        try {
            for (Key key = reader.readBinding(keys); key != null && key != Key.QUIT; key = reader.readBinding(keys)) {
                press(key);
            }
            awaitLastChange();
        } finally {
            caller.shutdownNow();
        }
    }

    /** Quitting must not drop a confirmed change in silence. */
    private void awaitLastChange() {
        try {
            lastChange.get(LAST_ANSWER.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new Failure(
                    "the agent has not answered your last change: `safca events` shows whether it was made", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void press(Key key) {
        if (key == Key.REDRAW) {
            screen.clear();
        }
        Optional<String> explained = toExplain();
        view.press(key).ifPresent(change -> lastChange = caller.submit(() -> apply(change)));
        if (!toExplain().equals(explained)) {
            caller.execute(this::explain);
        }
        screen.draw(view);
    }

    private void sample() {
        try {
            TopSample sample = source.sample();
            update(view -> view.sampled(sample));
        } catch (RuntimeException e) {
            update(view -> view.lost(Failure.describe(e)));
            source.close();
            return;
        }
        explain();
    }

    private void explain() {
        toExplain().ifPresent(pool -> {
            String text = explanation(pool);
            update(view -> view.explained(pool, text));
        });
    }

    private String explanation(String pool) {
        try {
            return source.invoke(pool, PoolMXBean::explain);
        } catch (RuntimeException e) {
            return Failure.describe(e);
        }
    }

    private void apply(ConfirmedChange change) {
        try {
            String answer = change.apply(source);
            update(view -> view.answered(new ViewState.Notice(answer, false)));
        } catch (RuntimeException e) {
            update(view -> view.answered(new ViewState.Notice(Failure.describe(e), true)));
            return;
        }
        caller.execute(this::sample);
    }

    private synchronized Optional<String> toExplain() {
        return view.toExplain();
    }

    private synchronized void update(Consumer<ViewState> change) {
        change.accept(view);
        screen.draw(view);
    }
}
