package io.safca.console.fleet.serve;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.console.text.Failure;
import io.safca.protocol.mbean.MBeanAttribute;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanInfo;
import org.jspecify.annotations.Nullable;

/** An MBean that shows a JSON object, and refuses every change but those that it has a setter for. An attribute that is not known is null, and never zero. */
record ViewBean(
        BeanType type,
        Supplier<JsonObject> attributes,
        Map<String, Function<List<?>, Object>> operations,
        Map<String, Consumer<String>> setters)
        implements DynamicMBean {

    ViewBean(BeanType type, Supplier<JsonObject> attributes, Map<String, Function<List<?>, Object>> operations) {
        this(type, attributes, operations, Map.of());
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        return type.info();
    }

    @Override
    public @Nullable Object getAttribute(String name) throws AttributeNotFoundException {
        if (!type.has(name)) {
            throw new AttributeNotFoundException("No such attribute: " + name);
        }
        return read(name, attributes.get());
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        JsonObject now = attributes.get();
        return new AttributeList(Arrays.stream(names)
                .filter(type::has)
                .map(name -> new Attribute(name, read(name, now)))
                .toList());
    }

    private @Nullable Object read(String name, JsonObject now) {
        JsonElement value = now.get(MBeanAttribute.keyOf(name));
        return value == null ? null : type.attribute(name, value);
    }

    @Override
    public void setAttribute(Attribute attribute) {
        Consumer<String> setter = setters.get(attribute.getName());
        if (setter == null) {
            throw refusal(attribute.getName() + " cannot be written");
        }
        setter.accept(String.valueOf(attribute.getValue()));
    }

    /** JMX's way to say that none was set. */
    @Override
    public AttributeList setAttributes(AttributeList wanted) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String name, Object @Nullable [] arguments, String @Nullable [] signature) {
        Function<List<?>, Object> operation = operations.get(name);
        if (operation == null) {
            throw refusal(name + " cannot be called");
        }
        try {
            return operation.apply(arguments == null ? List.of() : Arrays.asList(arguments));
        } catch (Failure e) {
            // With no cause, of which a JMX client would lack the class.
            throw new IllegalArgumentException(e.getMessage());
        }
    }

    private static IllegalArgumentException refusal(String what) {
        return new IllegalArgumentException(what + " here: this is a read-only view of a fleet. Change its nodes with"
                + " `safca fleet set`, `switch` or `mode`, or one of them at its own URL");
    }
}
