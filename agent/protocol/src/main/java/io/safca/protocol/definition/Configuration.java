package io.safca.protocol.definition;

import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import io.safca.protocol.settings.Mode;
import io.safca.protocol.settings.PoolSettings;
import java.util.List;

/**
 * What the options and the file say, as far as it can change while the JVM runs.
 *
 * @param troubled whether an option or the file is bad, which has lowered the mode
 * @param pools the settings with which every pool begins
 */
public record Configuration(
        Mode mode,
        boolean troubled,
        int budget,
        PoolSettings pools,
        List<Glob> include,
        List<Glob> exclude,
        List<Entry> entries,
        DefinitionSet definitionSet) {

    /** One item of the file's {@code pools}. Its glob may name a domain. */
    public record Entry(Glob match, List<Edit> edits) {}
}
