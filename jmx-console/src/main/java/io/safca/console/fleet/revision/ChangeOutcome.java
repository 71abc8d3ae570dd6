package io.safca.console.fleet.revision;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a peer answers to a change.
 *
 * @param revision null if the table does not have it
 * @param problem why not; empty if it does, or a dry run finds nothing against it
 * @param nodes those that it is for
 */
public record ChangeOutcome(Result result, @Nullable Revision revision, String problem, List<OfNode> nodes) {
    public enum Result {
        /** The table has it, so every node will. */
        CHANGED,
        /** The table has it as a trial, which the leader carries on. */
        ON_TRIAL,
        UNCHANGED,
        /** The table has not said whether it has it. */
        UNFINISHED
    }

    /** One node, whose result is changed, ready, unchanged, refused, differs or missing. */
    public record OfNode(String node, String result, List<String> changes, String problem) {}
}
