package io.safca.samples.incidents;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.annotation.Profile;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** A Resilience4j bulkhead for each endpoint that has a dependency. The property {@code bulkhead.NAME} gives its size. */
@Component
@Profile("resilience4j")
class BulkheadFilter extends OncePerRequestFilter {
    private final Map<String, Bulkhead> bulkheads = new HashMap<>();

    BulkheadFilter(Environment settings) {
        for (String name : List.of("query", "partner", "compute")) {
            BulkheadConfig config = BulkheadConfig.custom()
                    .maxConcurrentCalls(settings.getRequiredProperty("bulkhead." + name, Integer.class))
                    // A request that waited here would keep one of Tomcat's threads.
                    .maxWaitDuration(Duration.ZERO)
                    .build();
            bulkheads.put("/" + name, Bulkhead.of(name, config));
        }
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Bulkhead bulkhead = bulkheads.get(request.getRequestURI());
        if (bulkhead == null) {
            chain.doFilter(request, response);
        } else if (bulkhead.tryAcquirePermission()) {
            try {
                chain.doFilter(request, response);
            } finally {
                bulkhead.onComplete();
            }
        } else {
            response.setStatus(HttpStatus.TOO_MANY_REQUESTS.value());
        }
    }
}
