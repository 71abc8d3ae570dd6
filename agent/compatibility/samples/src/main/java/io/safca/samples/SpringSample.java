package io.safca.samples;

import java.util.Map;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Any Spring Boot from 2.7 on, on whichever server is on the class path. It names no class of the servlet API, whose package has changed. */
@EnableAutoConfiguration
@RestController
public class SpringSample {
    private final Endpoints endpoints = new Endpoints();

    public static void main(String[] args) {
        var application = new SpringApplication(SpringSample.class);
        application.setDefaultProperties(Map.of(
                "spring.main.banner-mode", "off",
                "server.address", Endpoints.HOST,
                "server.port", Endpoints.PORT,
                "server.tomcat.threads.max", Endpoints.THREADS,
                "server.undertow.threads.worker", Endpoints.THREADS,
                "server.jetty.threads.max", JettyServer.THREADS,
                "server.jetty.threads.acceptors", 1,
                "server.jetty.threads.selectors", 1));
        application.run(args);
    }

    /** Spring Boot has no property for Jetty's reserved threads, and its factory for Jetty has moved between versions. */
    @Bean
    static BeanPostProcessor reservedThreads() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                Integer reserved = Integer.getInteger("reserved");
                if (reserved != null && bean.getClass().getSimpleName().equals("JettyServletWebServerFactory")) {
                    new BeanWrapperImpl(bean).setPropertyValue("threadPool.reservedThreads", reserved);
                }
                return bean;
            }
        };
    }

    @RequestMapping("/{path}")
    ResponseEntity<String> serve(@PathVariable String path) {
        SampleResponse answer = endpoints.serve("/" + path);
        return ResponseEntity.status(answer.status()).body(answer.body());
    }
}
