package io.safca.protocol.config;

import io.safca.protocol.Choices;
import io.safca.protocol.Durations;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Condition;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Rule;
import io.safca.protocol.definition.Rule.Action;
import io.safca.protocol.definition.Rule.Execution;
import io.safca.protocol.definition.Rule.Occasion;
import io.safca.protocol.definition.Variables;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Glob;
import io.safca.protocol.script.Script;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The keys of a rule. */
final class RuleSyntax {
    static final List<String> KEYS = List.of(
            "on",
            "match",
            "if",
            "do",
            "log",
            "notify",
            "dump",
            "webhook",
            "processing",
            "execution",
            "activity",
            "priority",
            "cool-down");

    private static final int HIGHEST_PRIORITY = 1000;

    private RuleSyntax() {}

    static Rule parse(Definition.Key key, ItemFields fields) {
        Occasion on = fields.required("on", text -> Choices.parse("on", text, Occasion.class));
        Execution execution = fields.choice("execution", Execution.IMMEDIATE);
        Optional<Glob> match = fields.optional("match", text -> Glob.parse("match", text));
        Optional<CelCondition> condition =
                fields.optional("if", text -> CelCondition.compile(text, Variables.ofRule(on, execution)));
        Optional<List<Change>> script = fields.optional("do", text -> Script.parse(text, /* ofRule= */ true));
        boolean aimsAtPool =
                script.stream().flatMap(List::stream).anyMatch(change -> change.aim() == Change.Aim.TRIGGERED);
        if (!on.hasPool() && (match.isPresent() || aimsAtPool)) {
            throw fields.complaint(
                    aimsAtPool ? "do" : "match",
                    "a " + on + " event has no pool, so " + key + " can have no match and no " + Change.EVENTS_POOL);
        }
        List<Action> actions = new ArrayList<>();
        fields.optional("dump", text -> OptionValues.flag("dump", text))
                .filter(wanted -> wanted)
                .ifPresent(unused -> actions.add(new Action.Dump()));
        fields.optional("log", text -> new Action.Log(Text.plain(text))).ifPresent(actions::add);
        fields.optional("notify", text -> new Action.Notify(Text.plain(text))).ifPresent(actions::add);
        fields.optional("webhook", RuleSyntax::webhook).ifPresent(actions::add);
        script.map(Action.Reconfigure::new).ifPresent(actions::add);
        if (actions.isEmpty()) {
            throw fields.complaint("", key + " does nothing: give it do, log, notify, dump or webhook");
        }
        return new Rule(
                key,
                on,
                match.orElse(null),
                match.isPresent()
                        || aimsAtPool
                        || condition.filter(CelCondition::readsPool).isPresent(),
                condition.<Condition>map(expression -> expression).orElse(facts -> true),
                List.copyOf(actions),
                fields.choice("processing", Rule.Processing.INSTANCE),
                execution,
                fields.choice("activity", Rule.Activity.SEPARATE),
                fields.optional(
                                "priority",
                                text -> OptionValues.whole("priority", text, -HIGHEST_PRIORITY, HIGHEST_PRIORITY))
                        .orElse(0),
                fields.optional("cool-down", text -> Durations.setting("cool-down", text, 0))
                        .orElse(0L),
                fields.values());
    }

    /** The URL may hold a secret, so a complaint does not repeat it. */
    private static Action webhook(String text) {
        try {
            URI url = new URI(text);
            if (url.getHost() != null
                    && url.getUserInfo() == null
                    && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                return new Action.Webhook(url);
            }
        } catch (URISyntaxException e) {
            // Refused below, like any other that cannot be posted to.
        }
        throw new IllegalArgumentException(
                "webhook is not an http or https URL with a host, and with no user or password");
    }
}
