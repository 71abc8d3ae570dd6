package io.safca.console.connection;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.protocol.mbean.MBeanCall;
import java.util.List;
import java.util.Map;
import javax.management.ObjectName;

/** A JVM's MBeans, with values in the JSON that Jolokia gives them. Every method throws {@code Failure}. */
public interface Connection extends AutoCloseable {
    List<ObjectName> search(ObjectName pattern);

    /** Every attribute of every MBean that the pattern matches. */
    Map<ObjectName, JsonObject> read(ObjectName pattern);

    JsonElement read(ObjectName name, String attribute);

    void write(ObjectName name, String attribute, String value);

    JsonElement invoke(ObjectName name, MBeanCall call);

    @Override
    void close();
}
