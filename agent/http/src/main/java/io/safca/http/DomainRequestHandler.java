package io.safca.http;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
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

    DomainRequestHandler() {
        super(ORDER);
    }

    @Override
    public void init(JolokiaContext context) {
        MBeanServer platform = ManagementFactory.getPlatformMBeanServer();
        MBeanServerConnection view =
                proxy(MBeanServerConnection.class, (self, method, args) -> callInDomain(platform, method, args));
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
        return super.handleRequest(request, previousResult);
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
