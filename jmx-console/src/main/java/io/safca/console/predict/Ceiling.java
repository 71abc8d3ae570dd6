package io.safca.console.predict;

import io.safca.console.predict.model.PoolScenario;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The most threads of a pool that borrows: a number, or a multiple of its size. */
public record Ceiling(int amount, boolean multiple) {
    /** The agent's default. */
    public static final Ceiling DEFAULT = new Ceiling(8, true);

    private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,8})([xX]?)");

    public static Ceiling parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a ceiling like 400 or 8x");
        }
        return new Ceiling(Integer.parseInt(form.group(1)), !form.group(2).isEmpty());
    }

    /** A pool tells its ceiling in threads. One that is the default multiple would grow with a larger size. */
    public static Ceiling seen(int threads, int size) {
        return threads == DEFAULT.of(size) ? DEFAULT : new Ceiling(threads, false);
    }

    /** A ceiling takes no thread from the pool's own. */
    public int of(int size) {
        return (int) Math.max(size, Math.min(PoolScenario.MOST_THREADS, multiple ? (long) amount * size : amount));
    }
}
