package io.safca.benchmarks.scoreboard;

import io.safca.benchmarks.scoreboard.trial.Contender;
import io.safca.benchmarks.scoreboard.workload.ScoreboardRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The agent's entry on one row, held against the other contenders and the targets. */
record TargetCheck(ScoreTable board, ContenderRuns agent) {
    ScoreboardRow row() {
        return agent.trial().row();
    }

    Optional<ContenderRuns> best() {
        return rivals().flatMap(rival -> entry(rival).stream()).max(Comparator.comparingDouble(ContenderRuns::score));
    }

    Optional<Double> scoreRatio() {
        return best().map(best -> agent.score() / best.score());
    }

    Optional<Double> p99Ratio() {
        return whereThreadsHelp(Contender.CACHED).map(cached -> agent.p99Millis() / cached.p99Millis());
    }

    Optional<Double> threadsRatio() {
        return whereThreadsHelp(Contender.THREAD_PER_TASK)
                .map(rival -> agent.threadsCreated() / rival.threadsCreated());
    }

    List<String> missedTargets() {
        List<String> missed = new ArrayList<>();
        if (row() == ScoreboardRow.SHIFTING) {
            best().filter(best -> agent.score() <= best.score()).ifPresent(best -> missed.add("score not above all"));
        } else {
            scoreRatio().filter(ratio -> ratio < 0.97).ifPresent(ratio -> missed.add("score under 97%"));
        }
        p99Ratio().filter(ratio -> ratio > 1.1).ifPresent(ratio -> missed.add("p99 over 1.1x"));
        threadsRatio().filter(ratio -> ratio >= 0.1).ifPresent(ratio -> missed.add("threads not under 0.1x"));
        if (row().calmsDown() && agent.loanReturnMillis() > 5000) {
            missed.add("loans out after 5 s");
        }
        long recoveryLimit = Math.max(250, 3 * board.scale().runTimeMillis());
        if (row() == ScoreboardRow.HANG && agent.recoveryMillis() > recoveryLimit) {
            missed.add("hung over " + recoveryLimit + " ms");
        }
        return missed;
    }

    /** The contenders that have not run all of the agent's seeds, so that the comparison is not complete. */
    List<Contender> incomplete() {
        return rivals().filter(rival -> entry(rival)
                        .filter(entry -> seeds(entry).containsAll(seeds(agent)))
                        .isEmpty())
                .toList();
    }

    private Optional<ContenderRuns> whereThreadsHelp(Contender rival) {
        return row().threadsHelp() ? entry(rival) : Optional.empty();
    }

    private Optional<ContenderRuns> entry(Contender rival) {
        return board.entry(row(), rival.toString());
    }

    private static Stream<Contender> rivals() {
        return Arrays.stream(Contender.values()).filter(contender -> contender != Contender.AGENT);
    }

    private static Set<Long> seeds(ContenderRuns entry) {
        return entry.runs().stream().map(run -> run.trial().seed()).collect(Collectors.toSet());
    }
}
