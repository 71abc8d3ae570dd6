package io.safca.blackbox;

import static io.safca.testkit.JavaCommand.program;
import static io.safca.testkit.Waits.LIMIT;
import static io.safca.testkit.Waits.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.blackbox.programs.ManyPools;
import io.safca.protocol.state.Snapshot;
import io.safca.testkit.ChildProcess;
import io.safca.testkit.Project;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Readers of a JVM that has many pools and little heap. */
class ManyPoolsIT {
    private static final int POOLS = 2000;
    private static final String MANAGER = "safca:type=Manager";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String origin = "";

    @Test
    void noReaderRunsTheApplicationOutOfMemory(@TempDir Path folder) throws Exception {
        Path password = Files.writeString(folder.resolve("password"), "sesame");
        try (ChildProcess jvm = ChildProcess.start(program(
                ManyPools.class,
                Project.agent("jmx-delay=0s,port=0,password-file=" + password),
                "-Dpools=" + POOLS,
                "-Xmx80m",
                "-XX:+ExitOnOutOfMemoryError"))) {
            origin = jvm.awaitOutput("(http://\\S+)/jolokia");
            await().until(() -> ask("/jolokia/read/safca:type=Pool,name=tenant-" + POOLS + "/Completed", "")
                    .get()
                    .body()
                    .contains("\"value\":1"));
            await().untilAsserted(() -> assertThat(
                            ask("/metrics", "").get().body().lines())
                    .contains(
                            "safca_pools_omitted " + (double) (POOLS - Snapshot.MOST_POOLS),
                            "safca_tasks_completed_total " + (double) POOLS)
                    .filteredOn(line -> line.startsWith("safca_pool_threads{"))
                    .hasSize(Snapshot.MOST_POOLS));

            String last = "tenant-" + POOLS;
            assertThat(ask("/jolokia/exec/" + MANAGER + "/overview/" + last + "/t", "")
                            .get()
                            .body())
                    .contains("\"status\":200");
            await().until(() -> ask("/jolokia/read/safca:type=Probe,name=" + last + "/Completed", "")
                    .get()
                    .body()
                    .contains("\"value\":1"));

            String snapshot = "{\"type\":\"exec\",\"mbean\":\"" + MANAGER + "\",\"operation\":\"snapshot\"}";
            List<CompletableFuture<HttpResponse<String>>> tooLarge = Stream.of(1, 2, 3)
                    .flatMap(round -> Stream.of(
                            ask("/jolokia/read/safca:type=Pool,*", ""),
                            ask("/jolokia/list", ""),
                            ask("/jolokia", Collections.nCopies(500, snapshot).toString())))
                    .toList();

            assertThat(ask("/jolokia/write/" + MANAGER + "/Mode/off", "").get().body())
                    .contains("\"status\":200");
            assertThat(tooLarge.stream().map(answer -> answer.join().statusCode()))
                    .contains(413)
                    .isSubsetOf(413, 503);
            assertThat(ask("/jolokia", snapshot).get().body()).contains("\"status\":200", "omittedPools");
            jvm.assertEnds();
        }
    }

    private CompletableFuture<HttpResponse<String>> ask(String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(origin + path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString("safca:sesame".getBytes(UTF_8)))
                .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body))
                .timeout(LIMIT)
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }
}
