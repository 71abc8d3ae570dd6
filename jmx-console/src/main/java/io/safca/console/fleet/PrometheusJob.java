package io.safca.console.fleet;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import io.safca.console.connection.Login;
import io.safca.console.connection.Target;
import io.safca.console.input.BoundedBody;
import io.safca.console.text.Failure;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The targets that a Prometheus server scrapes for one job, up or down. Each has its Jolokia beside its metrics. */
public final class PrometheusJob implements Membership {
    private final HttpClient http;
    private final Supplier<Login> login;
    private final String server;
    private final String job;
    private final Duration timeout;

    private record Answer(@Nullable Data data) {}

    private record Data(@Nullable List<Scraped> activeTargets) {}

    private record Scraped(
            @Nullable String scrapePool,
            @Nullable String scrapeUrl,
            @Nullable Map<String, String> labels) {
        Map<String, String> allLabels() {
            return Objects.requireNonNullElse(labels, Map.of());
        }

        String job() {
            return allLabels().getOrDefault("job", String.valueOf(scrapePool));
        }

        /** A label {@code name} often names the application, and so is no node's own. */
        Member member() {
            Map<String, String> own = new HashMap<>(allLabels());
            own.remove("name");
            try {
                URI url = URI.create(String.valueOf(scrapeUrl)).resolve("jolokia");
                return new Member(Target.Jolokia.parse(url.toString()), own, null);
            } catch (IllegalArgumentException e) {
                throw new Failure(
                        "the target " + scrapeUrl + " of job " + job() + " cannot be used: " + e.getMessage(), e);
            }
        }
    }

    /** A login with a password and no user is a bearer token. It is read anew each time, since tokens are rotated. */
    public PrometheusJob(String server, String job, Supplier<Login> login, Duration timeout) {
        if (!server.matches("(?i)https?://[^/?#@\\s]+(/[^?#\\s]*)?")) {
            throw new IllegalArgumentException(
                    "--prometheus needs a URL with no user, like http://localhost:9090; a login goes in --prometheus-user and --prometheus-password-file");
        }
        this.server = server.replaceFirst("/+$", "");
        this.job = job;
        this.login = login;
        this.http = login.get().transport().httpClient();
        this.timeout = timeout;
    }

    @Override
    public List<Member> read() {
        try {
            List<Scraped> targets = targets();
            Map<String, Member> byName = new TreeMap<>();
            targets.stream()
                    .filter(each -> each.job().equals(job))
                    .map(Scraped::member)
                    .forEach(member -> byName.put(member.name(), member));
            if (byName.isEmpty()) {
                throw new Failure(this + " has no target; the jobs are "
                        + targets.stream().map(Scraped::job).distinct().sorted().toList());
            }
            return List.copyOf(byName.values());
        } catch (JsonParseException | IllegalArgumentException e) {
            throw new Failure(server + " does not answer as Prometheus does: " + Failure.reason(e), e);
        }
    }

    private List<Scraped> targets() {
        Answer answer = new Gson().fromJson(fetch(), Answer.class);
        if (answer == null || answer.data == null || answer.data.activeTargets == null) {
            throw new JsonParseException("it lists no activeTargets");
        }
        return answer.data.activeTargets;
    }

    private HttpRequest request(URI url) {
        Login own = login.get();
        HttpRequest.Builder request = HttpRequest.newBuilder(url);
        String password = own.password();
        if (password != null) {
            if (!url.getScheme().equalsIgnoreCase("https") && own.transport().needsTls(url.getHost())) {
                throw new Failure(
                        "the password is not sent to " + server
                                + ", which is beyond loopback and has no TLS: use https://, or give --plain-http if the network itself encrypts");
            }
            if (own.user().isEmpty() && !password.matches("[!-~]+")) {
                throw new Failure(
                        "--prometheus-password-file has no bearer token: for a password, give --prometheus-user too");
            }
            request.header("Authorization", own.user().isEmpty() ? "Bearer " + password : own.basic());
        }
        return request.build();
    }

    private String fetch() {
        URI url = URI.create(server + "/api/v1/targets?state=active");
        var exchange = http.sendAsync(request(url), BoundedBody::new);
        try {
            HttpResponse<String> response = exchange.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
                throw new Failure(
                        server
                                + " asks for a login, or has refused this one: see --prometheus-user and --prometheus-password-file");
            }
            if (response.statusCode() != HttpURLConnection.HTTP_OK) {
                throw new Failure(url + " answered HTTP " + response.statusCode());
            }
            return response.body();
        } catch (ExecutionException | TimeoutException e) {
            throw new Failure("cannot read " + url + " (" + Failure.reason(e) + ")", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted while waiting for " + url, e);
        } finally {
            exchange.cancel(true);
        }
    }

    @Override
    public String toString() {
        return "job " + job + " of " + server;
    }
}
