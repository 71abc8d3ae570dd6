package io.safca.console.fleet.supervise.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.safca.console.text.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTest {
    private static final String LEAST = """
            version: 1
            nodes: {max: 5}
            probes: {local: "http://{host}:8080/local", pool: orders}
            """;

    @TempDir
    Path folder;

    @Test
    void theDefaultsAreThePapersSla() throws IOException {
        SupervisorSettings settings = read("\uFEFF" + LEAST.replace("\n", "\r\n"));

        assertThat(settings.sla()).isEqualTo(new SupervisorSettings.Sla(0.97, Duration.ofSeconds(3)));
        assertThat(settings.limits()).isEqualTo(new SupervisorSettings.Limits(1, 5, 1));
        assertThat(settings.probes().slow()).isEqualTo(Duration.ofSeconds(3));
        assertThat(settings.commands()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local/supervise.yaml", "kubectl.yaml"})
    void theExamplesHaveEveryCommand(String name) {
        Path file = Path.of(System.getProperty("project.root", ".."), "docs/examples/supervise", name);

        assertThat(SupervisorSettings.read(file).commands()).containsOnlyKeys(ActionStep.values());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            slas: {}                                      | 'slas' is no key of the file; they are version, sla
            nodes: {max: 6}                               | nodes is given twice
            sla: {availability: 0.97}                     | '0.97' is not a percentage
            sla: {availability: 101%}                     | '101%' is not a percentage
            sla: 97%                                      | sla must be keys with values
            timing: {round: 5}                            | round: '5' is not a duration
            timing: {quiet: 999999999h}                   | within the limit
            timing: {persist: 0}                          | '0' is not a whole number
            balancer: {log: access.log}                   | balancer needs the key url
            balancer: {url: localhost}                    | no http:// or https:// URL
            commands: {add: {run: ./node add}}            | run must be a list
            commands: {add: {run: []}}                    | run must be a list
            commands: {add: {run: [./node, "{name}"]}}    | {name} is no placeholder here; there are {count}
            commands: {drain: {run: ["{name}"]}}          | the program: {name} is no placeholder
            commands: {drain: {run: [./node, {name}]}}    | put quotes round text with braces
            commands: {drain: {run: [./node, "{Name}"]}}  | {Name} is no placeholder
            commands: {stop: {run: [./node]}}             | 'stop' is no key of commands
            sla: {response: 3s}}                          | expected
            """)
    void aMistakeIsNamedWithItsLine(String line, String cause) {
        assertThatThrownBy(() -> read(LEAST + line))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("supervise.yaml: line 4: ")
                .hasMessageContaining(cause);
    }

    @Test
    void aLaterVersionIsRefusedBeforeItsKeys() {
        assertThatThrownBy(() -> read("tiers: []\nversion: 2"))
                .hasMessageContaining("line 2: this console reads version 1");
        assertThatThrownBy(() -> read(LEAST.replace("version: 1", ""))).hasMessageContaining("needs the key version");
        assertThatThrownBy(() -> read(LEAST.replace("{max", "{min: 6, max")))
                .hasMessageContaining("below the min of 6");
    }

    private SupervisorSettings read(String text) throws IOException {
        return SupervisorSettings.read(Files.writeString(folder.resolve("supervise.yaml"), text));
    }
}
