package io.safca.policy.auto;

import org.jspecify.annotations.Nullable;

/**
 * Where {@code auto} stands on lending for load.
 *
 * <pre>
 *   OpenCredit ──tasks slow down──▶ Recall ──completions did not rise──▶ HoldOff ──rested──▶ Step ──gain──▶ Step
 *       ▲  ▲                          │                                   │  ▲                │              │
 *       │  └──they did────────────────┘                                   │  └────no gain─────┘              │
 *       └──────────────it was a hang, or the load has long been calm──────┴─────────the demand is met────────┘
 * </pre>
 */
sealed interface LendingPhase permits OpenCredit, Recall, HoldOff, TrialStep {
    /** Failures beyond the usual that recall a loan. */
    double MOST_EXCESS_FAILURES = 5;

    /** The threads that may be borrowed, beside those that replace stuck workers. */
    int extra();

    Move next(LoadSample look);

    /** The finding that threads do not help, while one stands. */
    default @Nullable String bottleneck() {
        return null;
    }

    /**
     * The phase for the next sample.
     *
     * @param news what an operator should hear of the move
     */
    record Move(LendingPhase to, @Nullable String news) {
        static Move to(LendingPhase phase) {
            return new Move(phase, null);
        }
    }
}
