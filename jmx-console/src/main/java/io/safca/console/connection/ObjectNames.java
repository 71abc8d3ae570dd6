package io.safca.console.connection;

import io.safca.console.text.Failure;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Reads MBeans' names, without the checked exception. */
public final class ObjectNames {
    private ObjectNames() {}

    public static ObjectName of(String name) {
        try {
            return new ObjectName(name);
        } catch (MalformedObjectNameException e) {
            throw new Failure("'" + name + "' is not an MBean's name", e);
        }
    }

    /** The name of the pool or the probe that an MBean is for. */
    public static String nameIn(ObjectName mbean) {
        return mbean.getKeyProperty("name");
    }
}
