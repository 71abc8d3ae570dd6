package io.safca.console.fleet.supervise.observe;

import io.safca.console.text.Failure;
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
    public CompletableFuture<ProbeResult> check(URI url, Duration slow) {
        return once(url, slow)
                .thenCompose(first -> first.failed() ? once(url, slow) : CompletableFuture.completedFuture(first));
    }

    private CompletableFuture<ProbeResult> once(URI url, Duration slow) {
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

    private static ProbeResult answered(int status, long millis, Duration slow) {
        ProbeResult.Result result = status / 100 == 2
                ? millis > slow.toMillis() ? ProbeResult.Result.SLOW : ProbeResult.Result.OK
                : status == 503 || status == 429 ? ProbeResult.Result.REJECTED : ProbeResult.Result.FAILED;
        return new ProbeResult(result, millis, status + " in " + millis + " ms");
    }

    private static ProbeResult unanswered(@Nullable Throwable cause, long millis, Duration slow) {
        if (cause instanceof ConnectException) {
            return new ProbeResult(ProbeResult.Result.REFUSED, millis, "no connection");
        }
        if (cause instanceof HttpConnectTimeoutException) {
            return new ProbeResult(
                    ProbeResult.Result.UNREACHABLE, millis, "no connection in " + slow.toMillis() + " ms");
        }
        if (cause == null || cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
            return new ProbeResult(ProbeResult.Result.SLOW, millis, "no answer in " + slow.toMillis() + " ms");
        }
        return new ProbeResult(ProbeResult.Result.FAILED, millis, Failure.reason(cause));
    }
}
