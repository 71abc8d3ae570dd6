package io.safca.console.advice;

import static io.safca.testkit.Project.agent;
import static io.safca.testkit.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.safca.console.InProcess;
import io.safca.console.application.Applications;
import io.safca.console.application.OverloadedApplication;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes the advice on a real JVM, and pastes it while the load goes on. */
class AdviseIT {
    private static final Duration POLL = Duration.ofMillis(500);

    @Test
    void theLinesToPasteClearABurstAndASlowPartnerAndLendNothingForComputation(@TempDir Path folder) throws Exception {
        try (ChildProcess application =
                Applications.start(OverloadedApplication.class, agent("mode=observe,jmx-delay=0s"))) {
            String pid = application.pid();
            String partner = application.awaitOutput("(?<=partner at port )\\d+");
            awaitPool(pid, "quotes", pool -> number(pool, "completed") > 40);
            application.tell("compute");
            awaitAdvice(pid, advice -> says(advice, "images", "short of CPU"));
            application.tell("wait");
            awaitPool(pid, "quotes", pool -> number(pool, "queueLength") > 200);

            JsonObject advice = awaitAdvice(
                    pid,
                    each -> says(each, "orders", "Raise it from 4")
                            && says(each, "quotes", partner + " would have about"));
            for (JsonElement command : advice.getAsJsonArray("commands")) {
                safca(command.getAsString().replaceAll("^safca |'", "").split(" "));
            }

            for (String name : List.of("orders", "quotes")) {
                JsonObject advised = named(advice.getAsJsonArray("pools"), name);
                assertThat(number(advised, "recommendedSize")).as(name).isGreaterThanOrEqualTo(20);
                awaitPool(pid, name, pool -> number(pool, "queueLength") < 4 && number(pool, "busyThreads") >= 16);
            }
            JsonObject images = named(safca("pools", pid).getAsJsonArray(), "images");
            assertThat(images.get("managed").getAsBoolean()).isFalse();
            assertThat(number(images, "threadsCreated")).isEqualTo(2);
            List<String> lines = advice.getAsJsonArray("configuration").asList().stream()
                    .map(JsonElement::getAsString)
                    .toList();
            safca("check", Files.write(folder.resolve("safca.yaml"), lines).toString());
            assertThat(InProcess.run("advise", pid, "--tasks=10000").out())
                    .contains("images: Keep 2 threads: it is short of CPU");
        }
    }

    private static JsonObject awaitAdvice(String pid, Predicate<JsonObject> reached) {
        return await().pollInterval(POLL)
                .until(() -> safca("advise", pid, "--tasks=10000").getAsJsonObject(), reached);
    }

    private static void awaitPool(String pid, String name, Predicate<JsonObject> reached) {
        await().pollInterval(POLL).until(() -> named(safca("pools", pid).getAsJsonArray(), name), reached);
    }

    private static boolean says(JsonObject advice, String pool, String words) {
        return named(advice.getAsJsonArray("pools"), pool).toString().contains(words);
    }

    /** Empty if it is not there yet. */
    private static JsonObject named(JsonArray pools, String name) {
        return pools.asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(pool -> pool.get("name").getAsString().equals(name))
                .findFirst()
                .orElseGet(JsonObject::new);
    }

    private static int number(JsonObject pool, String key) {
        return pool.has(key) ? pool.get(key).getAsInt() : -1;
    }

    private static JsonElement safca(String... arguments) {
        Outcome outcome = InProcess.run(
                Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
        assertThat(outcome.exit()).as(outcome.err()).isZero();
        return JsonParser.parseString(outcome.out());
    }
}
