package io.safca.samples.incidents;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** One endpoint that needs nothing, and one for each dependency. They are the same for every contender. */
@RestController
class ServiceController {
    /** As long as HikariCP waits for a connection by default. */
    private static final Duration PARTNER_TIMEOUT = Duration.ofSeconds(30);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Computation computation = new Computation();
    private final JdbcClient database;
    private final HttpRequest quote;
    private final Callers callers;

    ServiceController(JdbcClient database, @Value("${partner.url}") URI partner, Callers callers) {
        this.database = database;
        this.quote = HttpRequest.newBuilder(partner).timeout(PARTNER_TIMEOUT).build();
        this.callers = callers;
    }

    @GetMapping("/fast")
    String fast() {
        return "ok";
    }

    @GetMapping("/query")
    String query() {
        callers.database.enter();
        try {
            return database.sql("SELECT name FROM products, pg_sleep(0.1) WHERE id = 1")
                    .query(String.class)
                    .single();
        } finally {
            callers.database.leave();
        }
    }

    @GetMapping("/partner")
    ResponseEntity<String> partner() throws IOException, InterruptedException {
        callers.partner.enter();
        try {
            HttpResponse<String> answer = http.send(quote, BodyHandlers.ofString());
            return ResponseEntity.status(answer.statusCode() == 200 ? HttpStatus.OK : HttpStatus.BAD_GATEWAY)
                    .body(answer.body());
        } finally {
            callers.partner.leave();
        }
    }

    @GetMapping("/compute")
    String compute() {
        callers.cpu.enter();
        try {
            return Long.toString(computation.run());
        } finally {
            callers.cpu.leave();
        }
    }

    /** Tomcat would log a stack trace for each, and the benchmark would then measure the log. */
    @ExceptionHandler({DataAccessException.class, IOException.class})
    ResponseEntity<String> failed(Exception failure) {
        return ResponseEntity.internalServerError().body(failure.getClass().getSimpleName());
    }
}
