package io.safca.http;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.NotChangedException;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.util.RequestType;
import org.jolokia.server.core.util.jmx.DefaultMBeanServerAccess;
import org.jolokia.server.core.util.jmx.MBeanServerAccess;
import org.jolokia.service.jmx.LocalRequestHandler;
import org.jspecify.annotations.Nullable;

/**
 * Runs Jolokia's commands on a view of the platform MBean server that holds only the {@code safca} domain. The {@link
 * DomainRestrictor} alone is not enough: for a pattern or a list of attributes, Jolokia calls the getters before it
 * asks, and then reports the names of what it was refused.
 */
final class DomainRequestHandler extends LocalRequestHandler {
    private static final int ORDER = 1000;

    /** The operations that walk all pools. */
    private static final Set<String> LARGE_OPERATIONS = Set.of("snapshot", "overview");

    /** For each attribute and operation, {@code list} gives its name, type, description and the like. */
    private static final int VALUES_OF_A_FEATURE = 6;

    /** Other commands only look at an MBean's description, and keep none of it. */
    private static final ThreadLocal<Boolean> LISTING = ThreadLocal.withInitial(() -> false);

    private final Supplier<@Nullable AnswerBudget> budget;

    /** {@code budget} gives that of the request which the calling thread serves, and null as Jolokia starts. */
    DomainRequestHandler(Supplier<@Nullable AnswerBudget> budget) {
        super(ORDER);
        this.budget = budget;
    }

    @Override
    public void init(JolokiaContext context) {
        MBeanServer platform = ManagementFactory.getPlatformMBeanServer();
        MBeanServerConnection view =
                proxy(MBeanServerConnection.class, (self, method, args) -> callWithinBudget(platform, method, args));
        MBeanServerAccess access = new DefaultMBeanServerAccess() {
            @Override
            public Set<MBeanServerConnection> getMBeanServers() {
                return Set.of(view);
            }
        };
        super.init(proxy(
                JolokiaContext.class,
                (self, method, args) ->
                        method.getName().equals("getMBeanServerAccess") ? access : call(context, method, args)));
    }

    @Override
    public <R extends JolokiaRequest> Object handleRequest(R request, Object previousResult)
            throws IOException, JMException, NotChangedException, BadRequestException, EmptyResponseException {
        if (request.getType() == RequestType.NOTIFICATION) {
            throw new SecurityException("Notifications are not served: call eventsSince on safca:type=Manager");
        }
        if (request.getOption("target") != null) {
            // Left alone, a request that was meant for another JVM would act on this one.
            throw new SecurityException("This agent is no proxy: leave out the target");
        }
        LISTING.set(request.getType() == RequestType.LIST);
        return super.handleRequest(request, previousResult);
    }

    private @Nullable Object callWithinBudget(MBeanServer server, Method method, Object @Nullable [] args)
            throws Throwable {
        AnswerBudget left = budget.get();
        if (left == null) {
            return callInDomain(server, method, args);
        }
        left.check();
        if (args != null && walksAllPools(method, args)) {
            left.awaitTurn();
        }
        Object result = callInDomain(server, method, args);
        if (result instanceof MBeanInfo info) {
            int features = info.getAttributes().length + info.getOperations().length;
            left.spendOnValues(LISTING.get() ? features * VALUES_OF_A_FEATURE : 0);
        } else {
            left.spendOn(result);
        }
        return result;
    }

    private static boolean walksAllPools(Method method, Object[] args) {
        return method.getName().startsWith("query")
                ? !(args[0] instanceof ObjectName name) || name.isPattern()
                : method.getName().equals("invoke") && LARGE_OPERATIONS.contains(args[1]);
    }

    private static @Nullable Object callInDomain(MBeanServer server, Method method, Object @Nullable [] args)
            throws Throwable {
        if (method.getName().startsWith("query") && call(server, method, args) instanceof Set<?> found) {
            Set<Object> ours = new HashSet<>(found);
            ours.removeIf(each -> !DomainRestrictor.isOurs(
                    each instanceof ObjectInstance instance ? instance.getObjectName() : (ObjectName) each));
            return ours;
        }
        if (args != null && args[0] instanceof ObjectName name && !DomainRestrictor.isOurs(name)) {
            if (method.getName().equals("isRegistered")) {
                return false;
            }
            throw new InstanceNotFoundException(name + " is outside the safca domain");
        }
        return call(server, method, args);
    }

    private static @Nullable Object call(Object target, Method method, Object @Nullable [] args) throws Throwable {
        try {
            return method.invoke(target, args);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(DomainRequestHandler.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
