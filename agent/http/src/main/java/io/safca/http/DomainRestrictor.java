package io.safca.http;

import io.safca.protocol.mbean.MBeanType;
import javax.management.ObjectName;
import org.jolokia.server.core.restrictor.AllowAllRestrictor;

/** Answers 403 to a request that names an MBean outside the {@code safca} domain. */
final class DomainRestrictor extends AllowAllRestrictor {
    static boolean isOurs(ObjectName name) {
        return name.getDomain().equals(MBeanType.DOMAIN);
    }

    @Override
    public boolean isAttributeReadAllowed(ObjectName name, String attribute) {
        return isOurs(name);
    }

    @Override
    public boolean isAttributeWriteAllowed(ObjectName name, String attribute) {
        return isOurs(name);
    }

    @Override
    public boolean isOperationAllowed(ObjectName name, String operation) {
        return isOurs(name);
    }

    @Override
    public boolean isObjectNameHidden(ObjectName name) {
        return !isOurs(name);
    }
}
