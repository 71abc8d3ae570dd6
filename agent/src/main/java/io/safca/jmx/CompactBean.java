package io.safca.jmx;

import io.safca.protocol.mbean.DescribedBean;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InvalidAttributeValueException;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** An MXBean of which there may be thousands. It is a {@link DescribedBean} only during a call, since a registered one takes six times the memory. */
record CompactBean<T>(T bean, Class<T> type) implements DynamicMBean {
    private DescribedBean described() {
        return new DescribedBean(bean, type);
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException, MBeanException, ReflectionException {
        return described().getAttribute(name);
    }

    @Override
    public void setAttribute(Attribute attribute)
            throws AttributeNotFoundException, InvalidAttributeValueException, MBeanException, ReflectionException {
        described().setAttribute(attribute);
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        return described().getAttributes(names);
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return described().setAttributes(attributes);
    }

    @Override
    public Object invoke(String operation, Object @Nullable [] arguments, String @Nullable [] signature)
            throws MBeanException, ReflectionException {
        return described().invoke(operation, arguments, signature);
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        return described().getMBeanInfo();
    }
}
