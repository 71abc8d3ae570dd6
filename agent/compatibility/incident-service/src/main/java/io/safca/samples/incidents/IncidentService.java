package io.safca.samples.incidents;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The benchmark gives it its port, its database, its partner and a file for its readings. */
@SpringBootApplication(proxyBeanMethods = false)
public class IncidentService {
    public static void main(String[] args) {
        SpringApplication.run(IncidentService.class, args);
    }
}
