package io.safca.console.top.view;

import io.safca.console.top.sample.PoolRow;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What stands between a key and a change, so that no stray key changes a pool. It holds the pool's name, since the
 * rows move while the operator reads it.
 */
public record Prompt(String text, Map<Key, PromptStep> answers) implements PromptStep {
    private static final String CANCEL = "  Esc cancel";

    static Prompt whichArchitecture(PoolRow pool) {
        StringBuilder text = new StringBuilder("Switch " + pool.name() + " to:");
        Map<Key, PromptStep> answers = new EnumMap<>(Key.class);
        List<String> architectures = pool.architectures();
        for (int i = 0; i < Math.min(architectures.size(), Key.DIGITS.size()); i++) {
            text.append("  ").append(i + 1).append(' ').append(architectures.get(i));
            answers.put(Key.DIGITS.get(i), howLong(pool.name(), architectures.get(i)));
        }
        return new Prompt(text + CANCEL, answers);
    }

    static Prompt whetherToResume(PoolRow pool) {
        return new Prompt(
                "Hand " + pool.name() + " back to its policy?  y yes" + CANCEL,
                Map.of(Key.YES, new ConfirmedChange.Resume(pool.name())));
    }

    private static Prompt howLong(String pool, String architecture) {
        return new Prompt(
                "Pin " + pool + " to " + architecture + ":  1 for 10m  2 for 1h  3 until resumed" + CANCEL,
                Map.of(
                        Key.FIRST, new ConfirmedChange.Switch(pool, architecture, 600),
                        Key.SECOND, new ConfirmedChange.Switch(pool, architecture, 3600),
                        Key.THIRD, new ConfirmedChange.Switch(pool, architecture, 0)));
    }
}
