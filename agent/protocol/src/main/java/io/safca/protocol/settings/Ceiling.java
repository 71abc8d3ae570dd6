package io.safca.protocol.settings;

import io.safca.protocol.Text;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * The most threads in one pool: a number, or a multiple of the pool's size.
 *
 * @param given whether an operator chose it. Only then does it also count the threads of held requests.
 */
public record Ceiling(double amount, boolean multiple, boolean given) {
    public static final Ceiling DEFAULT = new Ceiling(8, true, false);
    private static final int MOST = 1_000_000;

    public Ceiling(double amount, boolean multiple) {
        this(amount, multiple, true);
    }

    public static Ceiling parse(String text) {
        String bare = text.strip().toLowerCase(Locale.ROOT);
        boolean multiple = bare.endsWith("x");
        try {
            double amount = multiple
                    ? new BigDecimal(bare.substring(0, bare.length() - 1)).doubleValue()
                    : Integer.parseInt(bare);
            if (amount >= 1 && amount <= MOST) {
                return new Ceiling(amount, multiple);
            }
        } catch (NumberFormatException e) {
            // Refused below, like a number out of range.
        }
        throw new IllegalArgumentException("ceiling " + Text.quote(text) + " is not a number of threads from 1 to "
                + MOST + ", or a multiple of the pool's size such as 8x");
    }

    /** Never below the size: a ceiling limits loans, not the application. */
    public int threads(int size) {
        return Math.max(size, (int) Math.min(MOST, multiple ? amount * size : amount));
    }

    @Override
    public String toString() {
        return Text.exact(amount) + (multiple ? "x" : "");
    }
}
