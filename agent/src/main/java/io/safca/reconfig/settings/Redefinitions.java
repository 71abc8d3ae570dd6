package io.safca.reconfig.settings;

import io.safca.protocol.Spelling;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Definition;
import io.safca.protocol.definition.Refusal;
import io.safca.reconfig.settings.Amendment.Redefinition;
import io.safca.reconfig.settings.SettingsLayers.Delta;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Turns the adding, replacing and removing of definitions into amendments. */
public final class Redefinitions {
    private Redefinitions() {}

    /** One that replaces another keeps its place in the order. */
    public static Delta adding(SettingsLayers before, List<Definition> definitions) {
        List<Amendment> put = new ArrayList<>();
        long next = before.nextOrder();
        for (Definition definition : definitions) {
            Redefinition added = new Redefinition(next++, definition.key(), definition);
            long order = Objects.requireNonNullElse(before.amendment(added.key()), added)
                    .order();
            put.add(new Redefinition(order, definition.key(), definition));
        }
        Delta delta = new Delta(put, List.of());
        definitions.forEach(before.with(delta).definitionSet::requireProbesOf);
        return delta;
    }

    /** What was set for a domain goes with it. */
    public static Delta removing(SettingsLayers before, Definition.Key key) {
        if (before.definitionSet.get(key) == null) {
            List<String> names = before.definitionSet.of(Definition.class).stream()
                    .filter(each -> each.key().type() == key.type())
                    .map(Definition::name)
                    .toList();
            throw Refusal.KNOWN_TARGET.because(
                    "there is no " + key.type() + " " + Text.quote(key.name()) + Spelling.hint(key.name(), names));
        }
        Redefinition removal = new Redefinition(before.nextOrder(), key, null);
        List<String> dropped = new ArrayList<>();
        for (Amendment each : before.amendments()) {
            if (key.type() == Definition.Type.DOMAIN
                    && each instanceof Amendment.Setting setting
                    && setting.domain()
                    && setting.target().text().equals(key.name())) {
                dropped.add(each.key());
            }
        }
        boolean inFile = before.configured.definitionSet().get(key) != null;
        if (!inFile) {
            dropped.add(removal.key());
        }
        return new Delta(inFile ? List.of(removal) : List.of(), dropped);
    }
}
