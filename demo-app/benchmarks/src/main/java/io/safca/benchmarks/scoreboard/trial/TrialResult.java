package io.safca.benchmarks.scoreboard.trial;

import io.safca.benchmarks.jvm.Platform;
import org.jspecify.annotations.Nullable;

/**
 * What one run measured.
 *
 * @param threadsCreated from the start of the run to the end of its scored part
 * @param loans null unless the agent ran a row that calms down
 * @param recoveryMillis on {@code hang}, the time from the total hang until a task that arrived after it had finished;
 *     null if none did
 * @param aftermath null except on {@code overload}
 */
public record TrialResult(
        Trial trial,
        Platform platform,
        String measuredAt,
        Score score,
        int threadsCreated,
        @Nullable LoanReturn loans,
        @Nullable Double recoveryMillis,
        @Nullable Aftermath aftermath,
        TimeSeries series) {}
