package io.safca.action;

import static io.safca.pool.WovenJvm.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.safca.model.Event;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.definition.DefinitionSet;
import io.safca.reconfig.ReconfigFixture;
import io.safca.rule.ActiveRule;
import io.safca.rule.RuleEvent;
import io.safca.rule.RuleRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.helpers.NOPLogger;

class ActionsTest {
    private static final RuleEvent EVENT = new RuleEvent(null, Map.of(), variable -> 1.0, 0);

    private final ReconfigFixture fixture = new ReconfigFixture("");
    private RuleRegistry registry;

    @TempDir
    private Path state;

    @BeforeEach
    void openBook() {
        registry = new RuleRegistry(new Actions(
                fixture.reconfigurer, fixture.transactions, fixture.events, NOPLogger.NOP_LOGGER, state, 0, () -> {}));
    }

    @Test
    void aWebhookThatFailsCostsItsRuleNoThreadDump() throws IOException {
        try (WebhookServer receiver = new WebhookServer(404)) {
            ActiveRule rule =
                    define("dump: true, webhook: '" + receiver.url() + "'").get(0);
            for (int firing = 1; firing <= 3; firing++) {
                long firings = firing;
                rule.happen(EVENT);
                await().until(() ->
                        rule.failedActions() == firings && reasons(Event.ALERT).size() == firings);
            }

            assertThat(rule.enabled()).isTrue();
            assertThat(reasons(Event.ALERT)).allMatch(reason -> reason.startsWith("a thread dump is in"));
            assertThat(reasons(Event.FAILURE)).singleElement().asString().contains("answered 404", "stays enabled");
        }
    }

    @Test
    void aDumpThatCannotBeSavedCostsItsRuleNoPost() throws IOException {
        Files.writeString(state.resolve("dumps"), "a file in the folder's place");
        try (WebhookServer receiver = new WebhookServer(204)) {
            ActiveRule rule =
                    define("dump: true, webhook: '" + receiver.url() + "'").get(0);
            rule.happen(EVENT);
            await().until(() -> rule.failedActions() == 1);
            rule.happen(EVENT);

            await().until(() -> receiver.bodies.size() == 2 && rule.failedActions() == 2);
            assertThat(rule.enabled()).isTrue();
        }
    }

    @Test
    void aFailureAfterASuccessIsReportedAgain() throws IOException {
        try (WebhookServer receiver = new WebhookServer(404, 204, 404)) {
            ActiveRule rule = define("webhook: '" + receiver.url() + "'").get(0);
            for (int firing = 0; firing < 3; firing++) {
                rule.happen(EVENT);
            }

            await().untilAsserted(() -> assertThat(reasons(Event.FAILURE)).hasSize(2));
        }
    }

    @Test
    void retriesForOneReceiverHoldUpNoOther() throws IOException {
        try (WebhookServer down = new WebhookServer(503);
                WebhookServer up = new WebhookServer(204)) {
            down.retryAfter = "30";
            List<ActiveRule> rules = define("webhook: '" + down.url() + "'", "webhook: '" + up.url() + "'");
            rules.forEach(rule -> rule.happen(EVENT));

            await().until(() -> !up.bodies.isEmpty() && !down.bodies.isEmpty());
            assertThat(rules.get(0).failedActions()).as("posts given up").isZero();
            registry.update(DefinitionSet.EMPTY);
        }
    }

    private List<ActiveRule> define(String... actions) {
        StringBuilder yaml = new StringBuilder("rules:\n");
        for (int i = 0; i < actions.length; i++) {
            yaml.append("  - {name: r")
                    .append(i)
                    .append(", on: memory, ")
                    .append(actions[i])
                    .append("}\n");
        }
        registry.update(new DefinitionSet(DefinitionSyntax.parse(yaml.toString())));
        return registry.rules();
    }

    private List<String> reasons(String subject) {
        return fixture.events.since(0).stream()
                .filter(event -> event.subject().equals(subject))
                .map(Event::reason)
                .toList();
    }
}
