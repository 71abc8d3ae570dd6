package io.safca.samples.boot;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;

/** Requests that last long with nothing wrong. Most wait for the next {@code /publish}, and say so in the log. */
@RestController
class LongRequests {
    private static final String NEWS = "news";
    private static final int BLOCK = 64 * 1024;
    private static final int BLOCKS = 32;

    private final int port;
    private volatile CompletableFuture<String> next = new CompletableFuture<>();

    LongRequests(@Value("${server.port}") int port) {
        this.port = port;
    }

    private CompletableFuture<String> subscribe() {
        CompletableFuture<String> news = next.copy();
        System.out.println("subscribed");
        return news;
    }

    @RequestMapping("/publish")
    String publish() {
        CompletableFuture<String> news = next;
        next = new CompletableFuture<>();
        news.complete(NEWS);
        return "published";
    }

    /** It keeps its thread. */
    @RequestMapping("/poll")
    String poll() {
        return subscribe().join();
    }

    @RequestMapping("/brief-poll")
    String briefPoll() {
        return subscribe()
                .completeOnTimeout("nothing", 800, TimeUnit.MILLISECONDS)
                .join();
    }

    /** It gives its thread back, and is dispatched again for the answer. */
    @RequestMapping("/deferred")
    CompletableFuture<String> deferred() {
        return subscribe();
    }

    @RequestMapping("/events")
    SseEmitter events() throws IOException {
        var events = new SseEmitter(0L);
        events.send("hello");
        var unused = subscribe().thenAccept(news -> {
            try {
                events.send(news);
                events.complete();
            } catch (IOException e) {
                events.completeWithError(e);
            }
        });
        return events;
    }

    /** Waits for the news, and then fetches it again from this very endpoint. */
    @RequestMapping("/relay")
    String relay(@RequestParam(defaultValue = "false") boolean inner) throws IOException {
        if (inner) {
            return NEWS;
        }
        subscribe().join();
        URI self = URI.create("http://127.0.0.1:" + port + "/relay?inner=true");
        var call = (HttpURLConnection) self.toURL().openConnection(Proxy.NO_PROXY);
        call.setRequestMethod("POST");
        try (InputStream answer = call.getInputStream()) {
            return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** 2 MiB from a slow disk, in no less than 640 ms. */
    @RequestMapping("/download")
    void download(HttpServletResponse response) throws IOException, InterruptedException {
        response.setContentLength(BLOCKS * BLOCK);
        byte[] block = new byte[BLOCK];
        for (int i = 0; i < BLOCKS; i++) {
            Thread.sleep(20);
            response.getOutputStream().write(block);
        }
    }
}
