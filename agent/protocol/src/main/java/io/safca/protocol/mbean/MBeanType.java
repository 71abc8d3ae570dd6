package io.safca.protocol.mbean;

import java.lang.reflect.Proxy;
import javax.management.MBeanInfo;

/** The agent's kinds of MBean, and their ObjectNames. */
public enum MBeanType {
    MANAGER("Manager", ManagerMXBean.class),
    FLEET("Fleet", FleetMXBean.class),
    POOL("Pool", PoolMXBean.class),
    ENDPOINT("Endpoint", EndpointMXBean.class),
    PROBE("Probe", ProbeMXBean.class),
    RULE("Rule", RuleMXBean.class);

    public static final String DOMAIN = "safca";

    private final String label;
    private final Class<?> api;

    MBeanType(String label, Class<?> api) {
        this.label = label;
        this.api = api;
    }

    /** Of the one MBean of this type. */
    public String objectName() {
        return DOMAIN + ":type=" + label;
    }

    /** Of one of many, or a pattern if the name is a glob. */
    public String objectName(String name) {
        return objectName() + ",name=" + name;
    }

    /** What a JMX client is told of an agent's MBean, for a fleet that publishes the same one. */
    public MBeanInfo info() {
        return infoOf(api);
    }

    private static <T> MBeanInfo infoOf(Class<T> api) {
        Object neverCalled =
                Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, (self, method, args) -> {
                    throw new UnsupportedOperationException(method.getName());
                });
        return new DescribedBean(api.cast(neverCalled), api).getMBeanInfo();
    }

    @Override
    public String toString() {
        return label;
    }
}
