package io.safca.protocol.settings;

import io.safca.protocol.Text;
import java.util.Locale;

/** How many tasks a pool may run at once whatever its policy finds. What exceeds the pool's own size is a standing loan. */
public record Size(double amount, boolean multiple) {
    public static final Size OWN = new Size(1, true);
    private static final int MOST = 1_000_000;

    public static Size parse(String text) {
        String bare = text.strip().toLowerCase(Locale.ROOT);
        if (bare.matches("\\d{1,7}|\\d{0,7}\\.?\\d{1,7}x")) {
            Size size = new Size(Double.parseDouble(bare.replace("x", "")), bare.endsWith("x"));
            if (size.amount > 0 && size.amount <= MOST) {
                return size;
            }
        }
        throw new IllegalArgumentException("size " + Text.quote(text) + " is not a number of threads from 1 to " + MOST
                + ", or a multiple of the present size such as 2x");
    }

    /** In threads, for a pool that has {@code present}, and kept between its own size and its ceiling. */
    public int threads(int present, int own, int ceiling) {
        return (int) Math.max(own, Math.min(ceiling, multiple ? Math.round(amount * present) : amount));
    }

    @Override
    public String toString() {
        return Text.exact(amount) + (multiple ? "x" : "");
    }
}
