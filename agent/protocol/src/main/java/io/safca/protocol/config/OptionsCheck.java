package io.safca.protocol.config;

import io.safca.protocol.definition.Configuration;
import io.safca.protocol.definition.Definition;
import java.io.IOException;
import java.nio.file.Path;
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
                var unused = http.address();
            }
        } catch (IOException e) {
            options.addProblem(String.valueOf(e.getMessage()));
        }
        return options.problems();
    }

    /**
     * What a file has in it.
     *
     * @param sections how many items each section has, by its key
     */
    public record Findings(List<String> problems, Map<String, Long> sections) {}

    /** Reads a file as a running agent with that argument would. */
    public static Findings file(Path file, String argument) {
        Options options = read(argument, Map.of("SAFCA_CONFIG", file.toString()));
        Configuration configured = options.configuration();
        Map<String, Long> sections = new LinkedHashMap<>();
        sections.put("pools", (long) configured.entries().size());
        for (Definition.Type type : Definition.Type.values()) {
            sections.put(
                    type + "s",
                    configured.definitionSet().of(Definition.class).stream()
                            .filter(each -> each.key().type() == type)
                            .count());
        }
        return new Findings(
                options.problemsAtReload().stream()
                        .map(problem -> problem.replace(" (from SAFCA_CONFIG)", ""))
                        .toList(),
                sections);
    }

    private static Options read(String argument, Map<String, String> environment) {
        return Options.read(argument, new Properties(), environment, PolicyLoader::load);
    }
}
