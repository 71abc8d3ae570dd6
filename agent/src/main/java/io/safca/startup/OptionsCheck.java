package io.safca.startup;

import io.safca.config.Options;
import io.safca.definition.Configuration;
import io.safca.definition.Definition;
import io.safca.http.HttpEdge;
import io.safca.model.HttpSettings;
import io.safca.plugin.PolicyJar;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Reads options and their file as a starting agent would, and starts nothing. */
public final class OptionsCheck {
    private OptionsCheck() {}

    /** What is wrong with an agent's argument by itself, and with the file and the jar that it names. */
    public static List<String> problems(String argument) {
        Options options = read(argument, Map.of());
        HttpSettings http = options.http();
        try {
            if (http != null) {
                var unused = HttpEdge.address(http);
            }
        } catch (IOException e) {
            options.addProblem(String.valueOf(e.getMessage()));
        }
        return options.problems();
    }

    /**
     * Called by name from the entry point, for the console. The answer has only the JDK's types: {@code problems}, a list of
     * lines, and how many there are of {@code pools}, {@code domains}, {@code probes}, {@code constraints} and {@code rules}.
     */
    public static Map<String, Object> file(String file, String argument) {
        Options options = read(argument, Map.of("SAFCA_CONFIG", file));
        Configuration configured = options.configuration();
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put(
                "problems",
                options.problemsAtReload().stream()
                        .map(problem -> problem.replace(" (from SAFCA_CONFIG)", ""))
                        .toList());
        answer.put("pools", configured.entries().size());
        for (Definition.Type type : Definition.Type.values()) {
            answer.put(
                    type + "s",
                    configured.definitionSet().of(Definition.class).stream()
                            .filter(each -> each.key().type() == type)
                            .count());
        }
        return answer;
    }

    private static Options read(String argument, Map<String, String> environment) {
        return Options.read(argument, new Properties(), environment, new PolicyJar()::load);
    }
}
