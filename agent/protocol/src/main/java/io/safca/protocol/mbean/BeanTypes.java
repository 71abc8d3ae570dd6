package io.safca.protocol.mbean;

import java.lang.reflect.Proxy;
import java.util.Map;
import javax.management.MBeanInfo;

/** What the agent's MBeans look like, for a fleet that publishes the same ones. */
public final class BeanTypes {
    private BeanTypes() {}

    /** Called by name from the entry point. The keys are the {@code type} of an ObjectName. */
    public static Map<String, MBeanInfo> all() {
        return Map.of("Manager", of(ManagerMXBean.class), "Pool", of(PoolMXBean.class), "Probe", of(ProbeMXBean.class));
    }

    private static <T> MBeanInfo of(Class<T> type) {
        Object neverCalled =
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
                    throw new UnsupportedOperationException(method.getName());
                });
        return new DescribedBean(type.cast(neverCalled), type).getMBeanInfo();
    }
}
