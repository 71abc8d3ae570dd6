package io.safca.samples.incidents;

import com.netflix.concurrency.limits.Limiter;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * One of Netflix's adaptive limiters for each endpoint that has a dependency. One limiter for them all would take a change in the
 * mix of requests for congestion, and would refuse the healthy endpoints too.
 */
@Component
@Profile("netflix")
class NetflixFilter extends OncePerRequestFilter {
    /** The default of 200 would let one endpoint take all of Tomcat's 50 threads. */
    private static final int HIGHEST_LIMIT = 40;

    private final Map<String, Limiter<HttpServletRequest>> limiters =
            Map.of("/query", limiter(), "/partner", limiter(), "/compute", limiter());

    private static Limiter<HttpServletRequest> limiter() {
        return SimpleLimiter.newBuilder()
                .limit(Gradient2Limit.newBuilder().maxConcurrency(HIGHEST_LIMIT).build())
                .build();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Limiter<HttpServletRequest> limiter = limiters.get(request.getRequestURI());
        if (limiter == null) {
            chain.doFilter(request, response);
            return;
        }
        Optional<Limiter.Listener> permit = limiter.acquire(request);
        if (permit.isEmpty()) {
            response.setStatus(HttpStatus.TOO_MANY_REQUESTS.value());
            return;
        }
        boolean served = false;
        try {
            chain.doFilter(request, response);
            served = response.getStatus() == HttpStatus.OK.value();
        } finally {
            if (served) {
                permit.get().onSuccess();
            } else {
                permit.get().onIgnore();
            }
        }
    }
}
