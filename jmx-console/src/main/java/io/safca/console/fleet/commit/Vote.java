package io.safca.console.fleet.commit;

import io.safca.console.fleet.Member;
import java.util.List;

/**
 * One node's result.
 *
 * @param changes what the change did there, or would do
 * @param pools those that it concerns
 * @param problem what the node refused, or why it is missing; empty if all went well
 */
public record Vote(Member member, CommitPhase phase, List<String> changes, List<String> pools, String problem) {
    Vote in(CommitPhase next) {
        return new Vote(member, next, changes, pools, problem);
    }

    /** The first problem is the cause of the later ones. */
    Vote troubled(CommitPhase next, String why) {
        return new Vote(member, next, changes, pools, problem.isEmpty() ? why : problem);
    }
}
