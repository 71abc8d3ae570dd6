package io.safca.console.supervise;

import io.safca.console.connection.Failure;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Sends the probes' requests. */
public final class Prober {
    /** The user agent, by which the balancer's log tells a probe from a user. */
    static final String MARK = "safca-probe";

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** A failure counts only if a second try fails too, since one is enough for a restart. It never ends exceptionally. */
    public CompletableFuture<Check> check(URI url, Duration slow) {
        return once(url, slow)
                .thenCompose(first -> first.failed() ? once(url, slow) : CompletableFuture.completedFuture(first));
    }

    private CompletableFuture<Check> once(URI url, Duration slow) {
        long began = System.nanoTime();
        CompletableFuture<HttpResponse<Void>> exchange = http.sendAsync(
                HttpRequest.newBuilder(url)
                        .header("User-Agent", MARK)
                        .timeout(slow)
                        .build(),
                HttpResponse.BodyHandlers.discarding());
        // The request's own timeout ends with the headers, and a body may stall too. Twice that lets it name its cause
        // first.
        return exchange.copy()
                .orTimeout(2 * slow.toMillis(), TimeUnit.MILLISECONDS)
                .handle((response, trouble) -> {
                    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
                    if (trouble == null) {
                        return answered(response.statusCode(), millis, slow);
                    }
                    exchange.cancel(true);
                    return unanswered(
                            trouble instanceof CompletionException ? trouble.getCause() : trouble, millis, slow);
                });
    }

    private static Check answered(int status, long millis, Duration slow) {
        Check.Result result = status / 100 == 2
                ? millis > slow.toMillis() ? Check.Result.SLOW : Check.Result.OK
                : status == 503 || status == 429 ? Check.Result.REJECTED : Check.Result.FAILED;
        return new Check(result, millis, status + " in " + millis + " ms");
    }

    private static Check unanswered(@Nullable Throwable cause, long millis, Duration slow) {
        if (cause instanceof ConnectException) {
            return new Check(Check.Result.REFUSED, millis, "no connection");
        }
        if (cause instanceof HttpConnectTimeoutException) {
            return new Check(Check.Result.UNREACHABLE, millis, "no connection in " + slow.toMillis() + " ms");
        }
        if (cause == null || cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
            return new Check(Check.Result.SLOW, millis, "no answer in " + slow.toMillis() + " ms");
        }
        return new Check(Check.Result.FAILED, millis, Failure.reason(cause));
    }
}
