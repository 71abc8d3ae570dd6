package io.safca.console.fleet.serve;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.safca.protocol.mbean.MBeanAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import javax.management.Descriptor;
import javax.management.ImmutableDescriptor;
import javax.management.JMX;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;
import org.jspecify.annotations.Nullable;

/** One type of the agent's MBeans. It turns JSON into the open types that the agent would give. */
final class BeanType {
    private final MBeanInfo info;
    private final Map<String, OpenType<?>> attributes = new HashMap<>();

    BeanType(MBeanInfo info) {
        this.info = info;
        Arrays.stream(info.getAttributes())
                .forEach(each -> attributes.put(each.getName(), openType(each.getDescriptor())));
    }

    /** With only the attributes whose keys pass. */
    BeanType only(Predicate<String> key) {
        return with(Arrays.stream(info.getAttributes())
                .filter(each -> key.test(MBeanAttribute.keyOf(each.getName())))
                .toList());
    }

    BeanType andTexts(String name, String description) {
        List<MBeanAttributeInfo> more = new ArrayList<>(List.of(info.getAttributes()));
        try {
            ArrayType<String[]> texts = ArrayType.getArrayType(SimpleType.STRING);
            more.add(new MBeanAttributeInfo(
                    name,
                    texts.getClassName(),
                    description,
                    true,
                    false,
                    false,
                    new ImmutableDescriptor(Map.of(JMX.OPEN_TYPE_FIELD, texts))));
        } catch (OpenDataException e) {
            throw new IllegalStateException(e);
        }
        return with(more);
    }

    private BeanType with(List<MBeanAttributeInfo> chosen) {
        return new BeanType(new MBeanInfo(
                info.getClassName(),
                info.getDescription(),
                chosen.toArray(MBeanAttributeInfo[]::new),
                null,
                info.getOperations(),
                null,
                info.getDescriptor()));
    }

    MBeanInfo info() {
        return info;
    }

    boolean has(String attribute) {
        return attributes.containsKey(attribute);
    }

    @Nullable
    Object attribute(String name, JsonElement value) {
        return convert(value, Objects.requireNonNull(attributes.get(name)));
    }

    Object result(String operation, JsonElement value) {
        OpenType<?> type = Arrays.stream(info.getOperations())
                .filter(each -> each.getName().equals(operation))
                .map(each -> openType(each.getDescriptor()))
                .findFirst()
                .orElseThrow();
        return Objects.requireNonNull(convert(value, type));
    }

    private static OpenType<?> openType(Descriptor descriptor) {
        return (OpenType<?>) descriptor.getFieldValue(JMX.OPEN_TYPE_FIELD);
    }

    private static @Nullable Object convert(JsonElement value, OpenType<?> type) {
        if (value.isJsonNull()) {
            return null;
        }
        if (type instanceof ArrayType<?> array) {
            OpenType<?> item = array.getElementOpenType();
            return value.getAsJsonArray().asList().stream()
                    .map(each -> convert(each, item))
                    .toArray(size -> item instanceof CompositeType ? new CompositeData[size] : new String[size]);
        }
        if (type instanceof CompositeType composite) {
            return row(value.getAsJsonObject(), composite);
        }
        if (type instanceof TabularType map) {
            TabularDataSupport table = new TabularDataSupport(map);
            value.getAsJsonObject().asMap().forEach((key, each) -> {
                JsonObject entry = new JsonObject();
                entry.addProperty("key", key);
                entry.add("value", each);
                table.put(row(entry, map.getRowType()));
            });
            return table;
        }
        return switch (type.getClassName()) {
            case "java.lang.Integer" -> Integer.valueOf((int) Math.min(Integer.MAX_VALUE, value.getAsLong()));
            case "java.lang.Long" -> Long.valueOf(value.getAsLong());
            case "java.lang.Double" -> Double.valueOf(value.getAsDouble());
            case "java.lang.Boolean" -> Boolean.valueOf(value.getAsBoolean());
            default -> value.getAsString();
        };
    }

    private static CompositeData row(JsonObject fields, CompositeType type) {
        Map<String, @Nullable Object> items = new HashMap<>();
        type.keySet().forEach(key -> items.put(key, convert(fields.get(key), type.getType(key))));
        try {
            return new CompositeDataSupport(type, items);
        } catch (OpenDataException e) {
            throw new IllegalStateException(e);
        }
    }
}
