package io.safca.blackbox.programs;

import static io.safca.blackbox.programs.Programs.finish;
import static io.safca.blackbox.programs.Programs.named;
import static io.safca.blackbox.programs.Programs.require;
import static io.safca.blackbox.programs.Programs.sleep;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.context.Scope;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Relies on the OpenTelemetry agent to give each task its submitter's span, and no other. Prints how many threads ran. */
public final class Traced {
    private static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();

    private Traced() {}

    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2, named("traced"));
        for (int i = 0; i < 50; i++) {
            Span span =
                    GlobalOpenTelemetry.getTracer("test").spanBuilder("order").startSpan();
            require(span.getSpanContext().isValid(), "the OpenTelemetry agent does not run");
            try (Scope scope = span.makeCurrent()) {
                pool.execute(new Task(span.getSpanContext()));
                var unused = pool.submit(new Task(span.getSpanContext()));
            }
            span.end();
            pool.execute(new Task(SpanContext.getInvalid()));
        }
        finish(pool);
        System.out.print(THREADS.size());
    }

    private record Task(SpanContext expected) implements Runnable {
        @Override
        public void run() {
            String span = Span.current().getSpanContext().getSpanId();
            require(span.equals(expected.getSpanId()), "a task of span " + expected.getSpanId() + " ran in " + span);
            THREADS.add(Thread.currentThread());
            sleep(20);
        }
    }
}
