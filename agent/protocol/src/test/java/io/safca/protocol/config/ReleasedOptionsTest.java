package io.safca.protocol.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every option and choice that the docs of 0.1.0 show, but {@code config}, which {@code ReleasedFilesIT} gives. */
class ReleasedOptionsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            mode, manage observe off
            policy, auto safca-q safca-a safca-b safca-r tcc manual
            architecture, none hsha HS/HA dtc lf elastic
            include, orders partner-*;mail?
            exclude, orders partner-*;mail?
            ceiling, 8x 400
            budget, 1000
            interval, 10ms 5s 10m 2h
            jmx-delay, 0s 2s
            state, safca-state
            policy-jar, policies.jar
            port, 0 8778
            host, 127.0.0.1
            password-file, safca.password
            keystore, safca.p12
            keystore-password-file, keystore.password
            queue-full, 0 25
            queue-low, 0 10
            rate-rise, 20% 1000
            response-rise, 20% 1
            tcc-add, 25%
            tcc-gain, 14%
            tcc-cut, 39%
            tcc-remove, 10%
            """)
    void anOptionIsStillAccepted(String key, String values) {
        // The listener's options need each other.
        Map<String, String> others = Map.of(
                "SAFCA_PORT", "0", "SAFCA_KEYSTORE", "safca.p12", "SAFCA_KEYSTORE_PASSWORD_FILE", "keystore.password");
        for (String value : values.split(" ", -1)) {
            Properties properties = new Properties();
            properties.setProperty("safca." + key, value);

            assertThat(Options.read("", properties, others, jar -> {}).problems())
                    .isEmpty();
            assertThat(Options.read(key.toUpperCase(Locale.ROOT) + "=" + value, new Properties(), others, jar -> {})
                            .problems())
                    .isEmpty();
        }
    }
}
