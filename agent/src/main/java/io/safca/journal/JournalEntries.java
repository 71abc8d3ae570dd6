package io.safca.journal;

import io.safca.protocol.Choices;
import io.safca.protocol.Nanos;
import io.safca.protocol.config.DefinitionSyntax;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Script;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.Pin;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.FleetChange;
import io.safca.reconfig.settings.Amendment.Inclusion;
import io.safca.reconfig.settings.Amendment.LearnedLimit;
import io.safca.reconfig.settings.Amendment.ModeSwitch;
import io.safca.reconfig.settings.Amendment.Redefinition;
import io.safca.reconfig.settings.Amendment.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Amendments as the journal's JSON. A setting is a statement of a script, and a definition has the keys of the file. */
final class JournalEntries {
    private JournalEntries() {}

    static Map<String, Object> encode(Amendment amendment) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("order", amendment.order());
        if (amendment instanceof Setting setting) {
            json.put("script", setting.toString());
            json.put("domain", setting.domain());
            json.put("skipped", setting.skipped());
            Pin pin = setting.edit() instanceof Edit.OfPin pinning ? pinning.pin() : null;
            if (pin != null && pin.until() != Nanos.NEVER) {
                json.put("expires", System.currentTimeMillis() + (pin.until() - Nanos.now()) / Nanos.MILLI);
            }
        } else if (amendment instanceof Inclusion inclusion) {
            json.put("include", inclusion.pool());
        } else if (amendment instanceof LearnedLimit limit) {
            json.put("limited", limit.pool());
            json.put("size", limit.size());
            json.put("threads", limit.threads());
        } else if (amendment instanceof ModeSwitch mode) {
            json.put("mode", mode.mode().toString());
            json.put("configured", mode.configured().toString());
            if (mode.byFleet()) {
                json.put("shared", true);
            }
        } else if (amendment instanceof Redefinition change) {
            json.put("type", change.of().type().toString());
            json.put("name", change.of().name());
            if (change.definition() != null) {
                json.put("definition", change.definition().source());
            }
        } else if (amendment instanceof FleetChange change) {
            json.put("fleet", change.id());
            json.put("phase", Choices.label(change.phase()));
            json.put("text", change.script());
            json.put("who", change.who());
            json.put("nodes", change.nodes());
            json.put("canary", change.canary());
            json.put("made", change.made().stream().map(JournalEntries::encode).toList());
            json.put(
                    "replaced",
                    change.replaced().stream().map(JournalEntries::encode).toList());
        }
        return json;
    }

    /** It throws an unchecked exception for one that this JVM cannot follow, such as a policy whose jar has gone. */
    static Amendment decode(Map<?, ?> json) {
        long order = ((Number) field(json, "order")).longValue();
        if (json.get("script") instanceof String script) {
            Change change = Script.parse(script).get(0);
            Edit edit = change.edit();
            if (edit instanceof Edit.OfPin pinning
                    && pinning.pin() != null
                    && json.get("expires") instanceof Number expires) {
                long left = Math.max(0, expires.longValue() - System.currentTimeMillis());
                edit = new Edit.OfPin(
                        left == 0 ? null : new Pin(pinning.pin().architecture(), Nanos.now() + left * Nanos.MILLI));
            }
            return new Setting(
                    order,
                    false,
                    change.pools(),
                    (Boolean) field(json, "domain"),
                    edit,
                    Set.copyOf(texts(field(json, "skipped"))));
        }
        if (json.get("fleet") instanceof String id) {
            return new FleetChange(
                    order,
                    id,
                    Choices.parse("phase", (String) field(json, "phase"), FleetChange.Phase.class),
                    (String) field(json, "text"),
                    (String) field(json, "who"),
                    ((Number) field(json, "nodes")).longValue(),
                    (Boolean) field(json, "canary"),
                    amendments(field(json, "made")),
                    amendments(field(json, "replaced")));
        }
        if (json.get("include") instanceof String pool) {
            return new Inclusion(order, false, pool);
        }
        if (json.get("limited") instanceof String pool) {
            return new LearnedLimit(
                    order,
                    pool,
                    ((Number) field(json, "size")).intValue(),
                    ((Number) field(json, "threads")).intValue());
        }
        if (json.get("mode") instanceof String mode) {
            return new ModeSwitch(
                    Mode.parse(mode),
                    Mode.parse((String) field(json, "configured")),
                    false,
                    json.containsKey("shared"));
        }
        Definition.Key key =
                new Definition.Key(Choices.parse("type", (String) field(json, "type"), Definition.Type.class), (String)
                        field(json, "name"));
        if (!(json.get("definition") instanceof Map<?, ?> fields)) {
            return new Redefinition(order, key, null);
        }
        Map<String, List<String>> source = new LinkedHashMap<>();
        fields.forEach((name, values) -> source.put(name.toString(), texts(values)));
        return new Redefinition(order, key, DefinitionSyntax.parse(key, source));
    }

    private static List<Amendment> amendments(Object array) {
        return ((List<?>) array).stream().map(each -> decode((Map<?, ?>) each)).toList();
    }

    private static Object field(Map<?, ?> json, String name) {
        return Objects.requireNonNull(json.get(name), "it has no " + name);
    }

    private static List<String> texts(Object array) {
        return ((List<?>) array).stream().map(String::valueOf).toList();
    }
}
