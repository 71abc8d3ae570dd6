package io.safca.reconfig;

import static org.assertj.core.api.Assertions.assertThat;

import io.safca.pool.Pool;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.definition.Definition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Endpoints' limits that the configuration file fixes. */
class ConfiguredLimitsTest {
    @Test
    void theyAreLayeredAsOtherSettingsAre(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("safca.yaml"), """
                version: 1
                domains:
                  web: {pools: [http], "limit GET /orders/{id}": 5, limit GET /a: 6, limit GET /b: 7}
                pools:
                  - match: http
                    Limit  get /orders/{id}: 10
                    limit GET /a: auto
                """);
        var fixture = new ReconfigFixture("config=" + file);
        Pool http = fixture.pools.open("http");
        Map<String, Integer> configured = Map.of("GET /orders/{id}", 10, "GET /b", 7);
        assertThat(http.requests().rules())
                .isEqualTo(fixture.effective(http).admissionRules(http.shape(), /* holdingMayHarm= */ false));
        assertThat(fixture.effective(http).settings().endpointLimits()).isEqualTo(configured);

        fixture.apply("http:limit GET /b=auto");
        assertThat(fixture.effective(http).settings().endpointLimits()).containsOnlyKeys("GET /orders/{id}");

        fixture.apply("http:limit GET /b=default");
        assertThat(fixture.effective(http).settings().endpointLimits()).isEqualTo(configured);
    }

    @Test
    void aDomainKeepsThemInTheSourceThatIsJournalled() {
        Definition domain = DefinitionSyntax.parse("domains: {web: {pools: [http], limit GET /a: 6}}")
                .get(0);

        assertThat(DefinitionSyntax.parse(domain.key(), domain.source())).isEqualTo(domain);
    }
}
