package io.safca.samples.boot;

import io.safca.samples.Endpoints;
import io.safca.samples.SampleResponse;
import jakarta.servlet.ServletContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.web.embedded.jetty.JettyServletWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.http.ResponseEntity;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The shared endpoints, and some that use Spring's default {@code @Async} pool. */
@SpringBootApplication
@EnableAsync
@RestController
public class BootSample {
    /** The size of that pool. */
    private static final int PARENTS = 8;

    private final Endpoints endpoints = new Endpoints();
    private final Parent parent;
    private final Child child;

    BootSample(Parent parent, Child child) {
        this.parent = parent;
        this.child = child;
    }

    public static void main(String[] args) {
        SpringApplication.run(BootSample.class, args);
    }

    /** With {@code -Djetty}, in place of Tomcat. */
    @Bean
    @ConditionalOnProperty("jetty")
    static JettyServletWebServerFactory jetty() {
        return new JettyServletWebServerFactory();
    }

    /** For Actuator's database check, where Actuator has been added. */
    @Bean
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.Health")
    @ConfigurationProperties("spring.datasource.hikari")
    DataSource database() {
        return endpoints.database();
    }

    @Bean
    static SmartInitializingSingleton webSocket(ServletContext context) {
        return () -> EchoSocket.deploy(context);
    }

    @RequestMapping("/{path}")
    ResponseEntity<String> serve(@PathVariable String path) {
        SampleResponse answer = endpoints.serve("/" + path);
        return ResponseEntity.status(answer.status()).body(answer.body());
    }

    @RequestMapping("/async")
    String async() {
        return child.run().join();
    }

    @RequestMapping("/async-wait")
    String asyncWait() {
        return child.serve(endpoints, "/wait").join();
    }

    @RequestMapping("/async-lock")
    String asyncLock() {
        return child.serve(endpoints, "/lock").join();
    }

    /** Fills the pool with parents, whose children then queue behind them. */
    @RequestMapping("/nested")
    String nested() {
        var started = new CountDownLatch(PARENTS);
        var parents = Stream.generate(() -> parent.run(started)).limit(PARENTS).toList();
        return String.join("\n", parents.stream().map(CompletableFuture::join).toList());
    }
}
