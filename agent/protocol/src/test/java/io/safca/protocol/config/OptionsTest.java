package io.safca.protocol.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.protocol.Nanos;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Ceiling;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PolicyName;
import io.safca.protocol.settings.PoolSettings;
import io.safca.protocol.settings.Threshold;
import io.safca.protocol.settings.Thresholds;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @Test
    void defaults() {
        Options options = read("");

        assertThat(options.problems()).isEmpty();
        assertThat(options.configuration().mode()).isEqualTo(Mode.MANAGE);
        assertThat(options.configuration().pools()).isEqualTo(PoolSettings.DEFAULT);
        assertThat(options.configuration().budget()).isEqualTo(1000);
        assertThat(options.interval()).isEqualTo(Nanos.SECOND);
        assertThat(options.jmxDelay()).isEqualTo(2 * Nanos.SECOND);
        assertThat(options.http()).isNull();
        assertThat(read("port=0").http().host()).isEqualTo("127.0.0.1");
    }

    /** A Service may be named for any option, or for the start of one. */
    @ParameterizedTest
    @CsvSource({"tcp, 10.96.0.7", "udp, 10.96.0.7", "sctp, 10.96.0.7", "tcp, [fd00::7]"})
    void theVariablesOfAKubernetesServiceAreNoOptions(String protocol, String address) {
        Set<String> services = new HashSet<>();
        for (String key : Options.keys()) {
            String name = "SAFCA_" + key.toUpperCase(Locale.ROOT).replace('-', '_');
            for (int end = name.length(); end > 0; end = name.lastIndexOf('_', end - 1)) {
                services.add(name.substring(0, end));
            }
        }
        String url = protocol + "://" + address + ":8778";
        Map<String, String> environment = new HashMap<>();
        for (String service : services) {
            String link = service + "_PORT_8778_" + protocol.toUpperCase(Locale.ROOT);
            environment.putAll(Map.of(
                    service + "_SERVICE_HOST",
                    address,
                    service + "_SERVICE_PORT",
                    "8778",
                    service + "_SERVICE_PORT_HTTP",
                    "8778",
                    service + "_PORT",
                    url,
                    link,
                    url,
                    link + "_PROTO",
                    protocol,
                    link + "_PORT",
                    "8778",
                    link + "_ADDR",
                    address));
        }

        Options options = Options.read("", new Properties(), environment, jar -> {});

        assertThat(environment).containsKey("SAFCA_PORT");
        assertThat(options.problems()).isEmpty();
        assertThat(options.configuration()).isEqualTo(read("").configuration());
        assertThat(options.http()).isNull();
    }

    @Test
    void valuesAreReadAsPeopleTypeThem() {
        Options options = read(" Policy = SAFCA_Q ,architecture=HS/HA,ceiling=2.5X,rate-rise=30%,"
                + "exclude= partner* ; mail ;,password-file=a=b.txt,port=8778,\r\n");

        assertThat(options.problems()).isEmpty();
        assertThat(options.configuration().pools().policy()).isEqualTo(PolicyName.SAFCA_Q);
        assertThat(options.configuration().pools().pin().architecture()).isEqualTo(Architecture.HSHA);
        assertThat(options.configuration().pools().ceiling().threads(10)).isEqualTo(25);
        assertThat(options.configuration().pools().thresholds().get(Threshold.RATE_RISE))
                .isEqualTo(30);
        assertThat(options.configuration().exclude()).containsExactly(new Glob("partner*"), new Glob("mail"));
        assertThat(options.http().passwordFile()).isEqualTo(Path.of("a=b.txt"));
        assertThat(options.http().port()).isEqualTo(8778);
    }

    @ParameterizedTest
    @CsvSource({"250ms, 250", "1.5S, 1500", "5 s, 5000", "10m, 600000", "1h, 3600000", "0, 0"})
    void durations(String text, long millis) {
        assertThat(read("jmx-delay=" + text).jmxDelay()).isEqualTo(millis * Nanos.MILLI);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            polcy=auto            | option "polcy" is not one of mode, policy,
            observe               | option "observe" is not key=value
            exclude=a,b           | globs by semicolons
            exclude=a b           | exclude "a b" can match no pool
            include="orders"      | can match no pool
            exclude=a,exclude=b   | exclude is given twice, as "a" and "b"
            mode=on               | mode "on" is not one of manage, observe, off
            architecture=fast     | is not one of hsha, dtc, lf, elastic
            ceiling=0             | ceiling "0" is not a number of threads
            ceiling=0.5x          | or a multiple
            ceiling=NaNx          | ceiling "NaNx"
            budget=-1             | budget "-1" is not a whole number from 0
            budget=1.000          | budget "1.000"
            port=65536            | from 0 to 65535
            interval=5            | interval "5" is not a duration
            interval=1ms          | from 10ms to 24h
            jmx-delay=s           | jmx-delay "s"
            jmx-delay=1e99h       | to 24h
            queue-full=2.5        | a whole number of tasks
            tcc-gain=5            | would not share a bottleneck fairly
            """)
    void aBadOptionIsNamedAndLeavesTheAgentObserving(String argument, String complaint) {
        Options options = read(argument);

        assertThat(options.problems()).singleElement().asString().contains(complaint);
        assertThat(options.configuration().mode()).isEqualTo(Mode.OBSERVE);
        assertThat(options.configuration().pools().thresholds()).isEqualTo(Thresholds.DEFAULT);
    }

    @Test
    void aBadOptionDoesNotTurnOnAnAgentThatIsOff() {
        assertThat(read("mode=off,budget=lots").configuration().mode()).isEqualTo(Mode.OFF);
    }

    @Test
    void aComplaintStaysOneShortLine() {
        assertThat(read("policy=a\nINFO \u001b[2J" + "b".repeat(10_000)).problems())
                .singleElement()
                .asString()
                .hasSizeLessThan(250)
                .doesNotContain("\n", "\u001b");
    }

    @Test
    void eachKeyComesFromItsStrongestSource() {
        Options options = Options.read(
                "budget=1,ceiling=",
                properties(Map.of("safca.budget", "2", "safca.ceiling", "20")),
                Map.of(
                        "SAFCA_BUDGET",
                        "not read",
                        "SAFCA_CEILING",
                        "30",
                        "SAFCA_JMX_DELAY",
                        "3s",
                        "SAFCA_PASSWORD",
                        "x"),
                jar -> {});

        assertThat(options.problems()).isEmpty();
        assertThat(options.configuration().budget()).isEqualTo(1);
        assertThat(options.configuration().pools().ceiling()).isEqualTo(new Ceiling(20, false));
        assertThat(options.jmxDelay()).isEqualTo(3 * Nanos.SECOND);
    }

    @Test
    void aComplaintNamesThePropertyOrVariable() {
        Options options = Options.read(
                "",
                properties(Map.of("safca.exclude", "partner,mail")),
                Map.of("SAFCA_PORT", "http://service:80"),
                jar -> {});

        assertThat(options.problems())
                .satisfiesExactly(
                        first -> assertThat(first).contains("semicolon").endsWith("(from -Dsafca.exclude)"),
                        second -> assertThat(second).endsWith("(from SAFCA_PORT)"));
    }

    private static Options read(String argument) {
        return Options.read(argument, new Properties(), Map.of(), jar -> {});
    }

    private static Properties properties(Map<String, String> values) {
        Properties properties = new Properties();
        properties.putAll(values);
        return properties;
    }
}
