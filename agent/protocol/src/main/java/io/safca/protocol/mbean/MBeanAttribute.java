package io.safca.protocol.mbean;

/** The name of an attribute, for a client that reads MBeans as JSON. A test holds each list of them to its interface. */
public interface MBeanAttribute {
    /** As a snapshot, a recording and the console's JSON have it: {@code queueLength}. */
    String key();

    /** As JMX and Jolokia have it: {@code QueueLength}. */
    default String jmxName() {
        return Character.toUpperCase(key().charAt(0)) + key().substring(1);
    }

    static String keyOf(String jmxName) {
        return Character.toLowerCase(jmxName.charAt(0)) + jmxName.substring(1);
    }
}
