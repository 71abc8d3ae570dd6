package io.safca.console.fleet.budget;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets one {@code tcc} pool explore at a time, the one that has gone longest without, with a rest after each. */
final class ExplorationTurns {
    private static final long LONGEST = Duration.ofMinutes(5).toNanos();
    private static final int REST_PER_TURN = 2;

    private @Nullable LeasedPool holder;
    private long number;
    private long restUntil = Long.MIN_VALUE;

    /** Numbers begin above any that an earlier console has used. */
    ExplorationTurns(long firstNumber) {
        this.number = firstNumber;
    }

    @Nullable
    LeasedPool holder() {
        return holder;
    }

    long number() {
        return number;
    }

    /** Ends the turn if its pool is done, has gone, or has lost its load. Begins another only if {@code mayBegin}. */
    void advance(List<LeasedPool> leasedPools, boolean mayBegin, long now) {
        LeasedPool last = holder;
        if (last != null
                && (!leasedPools.contains(last)
                        || last.claim.turnUsed() == number
                        || !last.claim.wantsTurn()
                        || now - last.turnAt > LONGEST)) {
            holder = null;
            restUntil = now + REST_PER_TURN * (now - last.turnAt);
        }
        if (last == null && mayBegin && now >= restUntil) {
            leasedPools.stream()
                    .filter(each -> each.claim.wantsTurn())
                    .min(Comparator.comparingLong(each -> each.turnAt))
                    .ifPresent(next -> {
                        holder = next;
                        next.turnAt = now;
                        number++;
                    });
        }
    }
}
