package io.safca.reconfig.transaction;

import io.safca.model.Author;
import io.safca.model.Event;
import io.safca.reconfig.EventLog;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.Amendment.Redefinition;
import io.safca.reconfig.settings.SettingsLayers;
import io.safca.reconfig.settings.SettingsLayers.Delta;
import java.util.Comparator;
import java.util.List;

/** Puts stored settings and definitions in place of operators' earlier ones. The file may have changed since they were stored. */
final class Restoration {
    static final Author JOURNAL = new Author(Author.Role.AGENT, "journal", "", 0);

    private Restoration() {}

    static SettingsLayers of(SettingsLayers before, List<Amendment> stored, EventLog events) {
        List<String> replaced = before.amendments().stream()
                .filter(each -> !each.byRule())
                .map(Amendment::key)
                .toList();
        List<Amendment> plain = stored.stream()
                .filter(each -> each instanceof Amendment.Setting
                        || each instanceof Amendment.Inclusion
                        || each instanceof Amendment.LearnedLimit)
                .toList();
        SettingsLayers base = before.with(new Delta(plain, replaced));
        List<Redefinition> definitions = only(Redefinition.class, stored);
        try {
            return base.with(new Delta(List.copyOf(definitions), List.of()));
        } catch (IllegalArgumentException together) {
            return withThoseThatFit(base, definitions, events);
        }
    }

    static <T extends Amendment> List<T> only(Class<T> type, List<Amendment> stored) {
        return stored.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Removals go first, as they can only make room. */
    private static SettingsLayers withThoseThatFit(
            SettingsLayers base, List<Redefinition> definitions, EventLog events) {
        SettingsLayers layers = base;
        for (Redefinition definition : definitions.stream()
                .sorted(Comparator.comparing(each -> each.definition() != null))
                .toList()) {
            try {
                layers = layers.with(new Delta(List.of(definition), List.of()));
            } catch (IllegalArgumentException e) {
                events.report(
                        Event.AGENT,
                        JOURNAL,
                        Event.REFUSAL,
                        "of the stored " + definition.key(),
                        String.valueOf(e.getMessage()));
            }
        }
        return layers;
    }
}
