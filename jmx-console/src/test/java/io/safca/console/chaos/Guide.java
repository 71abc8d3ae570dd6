package io.safca.console.chaos;

import io.safca.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** The guide to rolling out a fleet, whose own commands set the run up. */
final class Guide {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```\\w*\\n(.*?)^```");

    private Guide() {}

    /** The first block of code with that text. */
    static String block(String text) throws IOException {
        return BLOCK.matcher(Files.readString(Project.ROOT.resolve("docs/guide/roll-out-to-a-fleet.md")))
                .results()
                .map(match -> match.group(1))
                .filter(code -> code.contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the guide has no command with " + text));
    }
}
