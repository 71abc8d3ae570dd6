package io.safca.console.connection;

import io.safca.console.text.Failure;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** The names of the MBeans that the console uses. */
public final class MBeanNames {
    public static final ObjectName MANAGER = of("safca:type=Manager");
    public static final ObjectName POOLS = of("safca:type=Pool,name=*");
    public static final ObjectName PROBES = of("safca:type=Probe,name=*");
    public static final ObjectName RUNTIME = of("java.lang:type=Runtime");

    private MBeanNames() {}

    /** The name of the pool or the probe that an MBean is for. */
    public static String nameIn(String mbean) {
        return of(mbean).getKeyProperty("name");
    }

    static ObjectName of(String name) {
        try {
            return new ObjectName(name);
        } catch (MalformedObjectNameException e) {
            throw new Failure("'" + name + "' is not an MBean's name", e);
        }
    }
}
