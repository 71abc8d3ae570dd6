package io.safca.samples.incidents;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Sentinel's two guards against a slow dependency, the same for every incident: a limit on threads, and a circuit breaker. */
@Component
@Profile("sentinel")
class SentinelFilter extends OncePerRequestFilter {
    /** Each keeps its dependency busy, and leaves the other endpoints enough of Tomcat's 50 threads. */
    private static final Map<String, Integer> THREADS = Map.of("/query", 20, "/partner", 40, "/compute", 8);

    private static final int SLOW_MILLIS = 1000;
    private static final double SLOW_SHARE = 0.5;

    /** The shortest that Sentinel allows, which brings service back soonest. */
    private static final int OPEN_SECONDS = 1;

    SentinelFilter() {
        FlowRuleManager.loadRules(THREADS.entrySet().stream()
                .map(limit -> new FlowRule(limit.getKey())
                        .setGrade(RuleConstant.FLOW_GRADE_THREAD)
                        .setCount(limit.getValue()))
                .toList());
        DegradeRuleManager.loadRules(THREADS.keySet().stream()
                .map(path -> new DegradeRule(path)
                        .setGrade(RuleConstant.DEGRADE_GRADE_RT)
                        .setCount(SLOW_MILLIS)
                        .setSlowRatioThreshold(SLOW_SHARE)
                        .setTimeWindow(OPEN_SECONDS))
                .toList());
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !THREADS.containsKey(request.getRequestURI());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try (Entry entry = SphU.entry(request.getRequestURI(), EntryType.IN)) {
            chain.doFilter(request, response);
        } catch (BlockException refused) {
            response.setStatus(HttpStatus.TOO_MANY_REQUESTS.value());
        }
    }
}
