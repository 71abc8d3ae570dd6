package io.safca.instrument.server.dubbo;

import io.safca.instrument.server.ServerTraits;
import io.safca.instrument.weave.Hook;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dubbo makes a pool for each port, or for each service. By default that has a fixed size and no queue. */
public final class DubboTraits implements ServerTraits {
    private static final String EXCHANGE = "org.apache.dubbo.remoting.exchange.support.header.HeaderExchangeHandler";
    private static final String TRIPLE = "org.apache.dubbo.rpc.protocol.tri.h12.AbstractServerCallListener";
    private static final String TRIPLE_BEFORE_3_3 = "org.apache.dubbo.rpc.protocol.tri.call.AbstractServerCallListener";
    private static final String SERVICE = "org.apache.dubbo.rpc.proxy.AbstractProxyInvoker";

    /** The host's address is left out of a pool's name, since a restart may well change it. */
    private static final Pattern THREADS = Pattern.compile("DubboServerHandler-(?:.*-)?(\\d+)-thread");

    @Override
    public List<Hook> hooksOf(String className) {
        return switch (className) {
            case EXCHANGE -> List.of(new Hook(ExchangeAdvice.class, "handleRequest(L"));
            case TRIPLE, TRIPLE_BEFORE_3_3 -> List.of(new Hook(TripleAdvice.class, "invoke()V"));
            case SERVICE -> List.of(new Hook(ResultAdvice.class, "invoke(Lorg/apache/dubbo/rpc/Invocation;)"));
            default -> List.of();
        };
    }

    @Override
    public boolean isWorker(String executorClass, String thread, List<String> stackClasses) {
        return stackClasses.contains(SERVICE)
                && (stackClasses.contains(EXCHANGE)
                        || stackClasses.contains(TRIPLE)
                        || stackClasses.contains(TRIPLE_BEFORE_3_3));
    }

    @Override
    public @Nullable String poolName(@Nullable String stem, Thread witness) {
        Matcher threads = THREADS.matcher(stem == null ? "" : stem);
        return threads.matches() ? "DubboServerHandler-" + threads.group(1) : null;
    }

    @Override
    public boolean rejectsWith(String handlerClass) {
        return handlerClass.equals("org.apache.dubbo.common.threadpool.support.AbortPolicyWithReport");
    }
}
