package io.safca.reconfig.transaction;

import io.safca.pool.Pool;
import io.safca.protocol.definition.Domain;
import io.safca.protocol.script.Change;
import io.safca.protocol.script.Edit;
import io.safca.protocol.script.PoolName;
import io.safca.protocol.settings.Pin;
import io.safca.protocol.settings.PoolSettings;
import io.safca.reconfig.Reconfigurer;
import io.safca.reconfig.settings.Amendment;
import io.safca.reconfig.settings.SettingsLayers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Turns the fleet's revisions into amendments. They mean the same on every node and at any time: a statement needs no pool to
 * match it yet, and a multiple is of a pool's own size, as in the file.
 */
final class FleetLayer {
    private FleetLayer() {}

    /** @param pinsEnd the instant at which the script's pins expire */
    static List<Amendment> amendments(List<Change> script, long pinsEnd, SettingsLayers layers) {
        List<Amendment> amendments = new ArrayList<>();
        for (Change change : script) {
            Edit edit = change.edit() instanceof Edit.OfPin pinning && pinning.pin() != null
                    ? new Edit.OfPin(new Pin(pinning.pin().architecture(), pinsEnd))
                    : change.edit();
            boolean domain = layers.definitionSet.domain(change.pools().text()) != null;
            amendments.add(new Amendment.Setting(0, false, change.pools(), domain, edit, Set.of()));
            if (change.includes() && !domain) {
                amendments.add(new Amendment.Inclusion(0, false, change.pools().text()));
            }
        }
        return amendments;
    }

    /** The keys that the amendments set for one pool. */
    static Set<String> keysFor(PoolName pool, List<Amendment> amendments, SettingsLayers layers) {
        List<Domain> domains = layers.definitionSet.domainsOf(pool);
        Set<String> keys = new TreeSet<>();
        for (Amendment.Setting setting : Restoration.only(Amendment.Setting.class, amendments)) {
            if (setting.appliesTo(pool.toString(), domains)) {
                keys.add(setting.edit().key());
            }
        }
        return keys;
    }

    /** A line for each of the fleet's settings that a pool does not follow. */
    static List<String> drift(Pool pool, Reconfigurer reconfigurer) {
        SettingsLayers layers = reconfigurer.layers();
        Set<String> keys = keysFor(pool.name(), layers.fleet(), layers);
        if (keys.isEmpty()) {
            return List.of();
        }
        PoolSettings wanted = layers.inherited().resolve(pool.name()).settings();
        PoolSettings own = reconfigurer.resolved(pool).settings();
        List<String> lines = new ArrayList<>();
        for (String key : keys) {
            String fleets = Edit.in(wanted, key).value();
            String here = Edit.in(own, key).value();
            if (!fleets.equals(here)) {
                lines.add(pool.name() + ": " + key + " is " + here + " here, and " + fleets + " in the fleet");
            }
        }
        String veto = reconfigurer.veto(pool);
        if (veto != null) {
            lines.add(pool.name() + " is lent no thread: " + veto);
        }
        return lines;
    }
}
