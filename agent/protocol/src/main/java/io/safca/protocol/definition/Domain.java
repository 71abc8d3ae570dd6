package io.safca.protocol.definition;

import io.safca.protocol.script.Edit;
import io.safca.protocol.script.Glob;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named group of pools.
 *
 * @param members globs of pools, and names of other domains
 * @param budget the most borrowed threads in its pools together; null for no limit
 */
public record Domain(
        Key key,
        List<Glob> members,
        List<Edit> settings,
        @Nullable Integer budget,
        Map<String, List<String>> source) implements Definition {}
