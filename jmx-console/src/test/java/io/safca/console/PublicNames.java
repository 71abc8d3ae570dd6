package io.safca.console;

import com.google.gson.JsonElement;
import com.google.gson.JsonStreamParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeType;
import picocli.CommandLine;

/** The names that users' programs can rely on, gathered from the running product by where each is found. */
final class PublicNames {
    private static final Pattern FAMILY = Pattern.compile("(?m)^# TYPE (\\w+) (\\w+)");
    private static final Pattern SERIES = Pattern.compile("(?m)^(\\w+)\\{(.*)}");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"([^\"]*)\"");
    private static final Set<String> LABELS_OF_STATES = Set.of("mode", "architecture", "verdict");

    private final Map<String, Set<String>> byPlace = new TreeMap<>();

    Map<String, Set<String>> byPlace() {
        return byPlace;
    }

    /** A command's subcommands and flags, and theirs. */
    void addCommand(CommandLine command) {
        String place = "command " + command.getCommandSpec().qualifiedName();
        command.getCommandSpec().optionsMap().keySet().forEach(flag -> add(place, flag));
        command.getSubcommands().forEach((name, subcommand) -> {
            add(place, name);
            addCommand(subcommand);
        });
    }

    /** Members with their types, and the fields of composite ones. A writable attribute is also there with {@code =}. */
    void addMBeans(String owner, MBeanServerConnection server) throws IOException, JMException {
        for (ObjectName name : server.queryNames(new ObjectName("safca:*"), null)) {
            String place = owner + " " + name.getKeyProperty("type");
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                add(place, attribute.getName() + ":" + shortName(attribute.getType()));
                if (attribute.isWritable()) {
                    add(place, attribute.getName() + "=");
                }
                addFields(place, attribute.getName(), attribute.getDescriptor().getFieldValue("openType"));
            }
            for (MBeanOperationInfo operation : server.getMBeanInfo(name).getOperations()) {
                String parameters = Arrays.stream(operation.getSignature())
                        .map(MBeanParameterInfo::getType)
                        .map(PublicNames::shortName)
                        .collect(Collectors.joining(",", "(", ")"));
                add(place, operation.getName() + parameters);
                addFields(place, operation.getName(), operation.getDescriptor().getFieldValue("openType"));
            }
        }
    }

    private void addFields(String place, String path, Object type) {
        if (type instanceof ArrayType<?> array) {
            addFields(place, path, array.getElementOpenType());
        } else if (type instanceof CompositeType composite) {
            for (String field : composite.keySet()) {
                add(place, path + "." + field);
                addFields(place, path + "." + field, composite.getType(field));
            }
        }
    }

    private static String shortName(String type) {
        return type.substring(type.lastIndexOf('.') + 1).replace(";", "[]");
    }

    /** Families with their types, the labels of each series, and the values of those labels that are states. */
    void addMetrics(String place, String scrape) {
        FAMILY.matcher(scrape).results().forEach(family -> add(place, family.group(1) + ":" + family.group(2)));
        SERIES.matcher(scrape)
                .results()
                .forEach(series -> LABEL.matcher(series.group(2)).results().forEach(label -> {
                    String state = LABELS_OF_STATES.contains(label.group(1)) ? "=" + label.group(2) : "";
                    add(place, series.group(1) + "{" + label.group(1) + state + "}");
                }));
    }

    /** The path of each key in one or more documents. The elements of an array share its path. */
    void addJson(String place, String documents) {
        new JsonStreamParser(documents).forEachRemaining(document -> addKeys("json " + place, "", document));
    }

    private void addKeys(String place, String prefix, JsonElement json) {
        if (json.isJsonArray()) {
            json.getAsJsonArray().forEach(element -> addKeys(place, prefix, element));
        } else if (json.isJsonObject()) {
            json.getAsJsonObject().asMap().forEach((key, value) -> {
                add(place, prefix + key);
                addKeys(place, prefix + key + ".", value);
            });
        }
    }

    private void add(String place, String name) {
        byPlace.computeIfAbsent(place, unused -> new TreeSet<>()).add(name);
    }
}
