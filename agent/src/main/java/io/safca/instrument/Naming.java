package io.safca.instrument;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes pool names that are the same after a restart, and need no quoting in an ObjectName, a URL or a shell. */
final class Naming {
    private static final int LONGEST = 80;
    private static final Pattern JDK_DEFAULT =
            Pattern.compile("pool-\\d+-thread-\\d+|Thread-\\d+|ForkJoinPool-\\d+-worker-\\d+");

    /** An identity hash, as in Jetty's {@code qtp1234}; a UUID; or a long run of hexadecimal digits with a decimal one among them. */
    private static final Pattern HASH = Pattern.compile("(?<=^[qe]tp)-?\\d+(?=-)|@\\p{XDigit}{4,}(?!\\p{Alnum})"
            + "|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
            + "|(?<!\\p{Alnum})(0x)?(?=[a-fA-F]*\\d)\\p{XDigit}{7,}(?!\\p{Alnum})");

    private static final Pattern ODD = Pattern.compile("[^\\p{L}\\p{Nd}._]+");
    private static final Pattern EDGES = Pattern.compile("^[-._]+|[-._]+$");
    private static final Pattern THREAD_NUMBER = Pattern.compile("\\d+$");

    private Naming() {}

    /** The prefix of a thread's name; null if that says nothing of the pool. */
    static @Nullable String ofThread(String thread) {
        if (JDK_DEFAULT.matcher(thread).matches()) {
            return null;
        }
        String head = thread.substring(0, Math.min(thread.length(), 4 * LONGEST));
        String prefix = clean(
                THREAD_NUMBER.matcher(clean(HASH.matcher(head).replaceAll(""))).replaceFirst(""));
        return prefix.isEmpty() ? null : shorten(prefix);
    }

    /** A thread's name as a glob can spell it: a dash stands for each run of characters that no glob may hold. */
    static String forGlobs(String thread) {
        return clean(thread.substring(0, Math.min(thread.length(), 4 * LONGEST)));
    }

    /** {@code Orders.start} for {@code com.shop.Orders$1} and {@code lambda$start$0}; {@code Orders} for a constructor. */
    static String ofSite(String className, String method) {
        String simple = className.substring(className.lastIndexOf('.') + 1);
        String outer = simple.indexOf('$') > 0 ? simple.substring(0, simple.indexOf('$')) : simple;
        String named = method.startsWith("lambda$") ? method.substring("lambda$".length()) : method;
        String bare = named.indexOf('$') > 0 ? named.substring(0, named.indexOf('$')) : named;
        boolean initialiser = bare.startsWith("<") || bare.equals("new") || bare.equals("static");
        String site = clean(initialiser ? outer : outer + "." + bare);
        return site.isEmpty() ? "pool" : shorten(site);
    }

    private static String clean(String text) {
        return EDGES.matcher(ODD.matcher(text).replaceAll("-")).replaceAll("");
    }

    private static String shorten(String name) {
        return name.length() <= LONGEST ? name : clean(name.substring(0, LONGEST));
    }
}
