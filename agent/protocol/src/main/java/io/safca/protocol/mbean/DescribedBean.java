package io.safca.protocol.mbean;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** An MXBean whose parameters have their names, and whose parts have their {@link Description}s. */
public class DescribedBean extends StandardMBean {
    /** One for each interface. An MBeanInfo for every pool would double what a pool costs. */
    private static final Map<Class<?>, MBeanInfo> INFO = new ConcurrentHashMap<>();

    public <T> DescribedBean(T bean, Class<T> type) {
        super(bean, type, true);
    }

    @Override
    protected @Nullable MBeanInfo getCachedMBeanInfo() {
        return INFO.get(getMBeanInterface());
    }

    @Override
    protected void cacheMBeanInfo(@Nullable MBeanInfo info) {
        if (info != null) {
            INFO.put(getMBeanInterface(), info);
        }
    }

    @Override
    protected String getDescription(MBeanInfo info) {
        return description(getMBeanInterface());
    }

    @Override
    protected String getDescription(MBeanAttributeInfo attribute) {
        return description(method((attribute.isIs() ? "is" : "get") + attribute.getName()));
    }

    @Override
    protected String getDescription(MBeanOperationInfo operation) {
        return description(method(operation.getName()));
    }

    @Override
    protected String getDescription(MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
        return description(method(operation.getName()).getParameters()[index]);
    }

    @Override
    protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
        return method(operation.getName()).getParameters()[index].getName();
    }

    /** Takes an int where a long is declared, as a Java caller would expect. */
    @Override
    public Object invoke(String operation, Object @Nullable [] arguments, String @Nullable [] signature)
            throws MBeanException, ReflectionException {
        String[] widened = signature == null
                ? null
                : Arrays.stream(signature)
                        .map(type -> "int".equals(type) ? "long" : type)
                        .toArray(String[]::new);
        return super.invoke(operation, arguments, widened);
    }

    private Method method(String name) {
        return Arrays.stream(getMBeanInterface().getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String description(AnnotatedElement element) {
        return element.getAnnotation(Description.class).value();
    }
}
