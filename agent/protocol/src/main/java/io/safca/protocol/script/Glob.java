package io.safca.protocol.script;

import io.safca.protocol.Text;

/** A pattern for pool names: {@code *} is any run of characters and {@code ?} is one. */
public record Glob(String text) {
    /** Refuses a glob that no pool's name can match, since an {@code exclude} that matched nothing would go unnoticed. */
    public static Glob parse(String what, String text) {
        String bare = text.strip();
        if (!bare.codePoints().allMatch(c -> Character.isLetterOrDigit(c) || "._-*?".indexOf(c) >= 0)) {
            throw new IllegalArgumentException(what + " " + Text.quote(bare)
                    + " can match no pool: write letters, digits and . _ - * ?, with a semicolon between globs");
        }
        return new Glob(bare);
    }

    public boolean isLiteral() {
        return text.indexOf('*') < 0 && text.indexOf('?') < 0;
    }

    /** A glob that covers {@code orders} covers {@code orders-2}, whose number the user could not foresee. */
    public boolean covers(PoolName name) {
        return matches(name.stem()) || matches(name.toString());
    }

    /**
     * For {@code include} and {@code exclude}, which people write from a thread dump. A pool's threads differ in their numbers, so
     * a glob with a wildcard is also tried on the numbers that stand for the others.
     */
    public boolean coversPoolOrThreads(PoolName name) {
        if (covers(name) || matches(name.thread())) {
            return true;
        }
        int end = name.thread().length();
        while (end > 0 && Character.isDigit(name.thread().charAt(end - 1))) {
            end--;
        }
        String prefix = name.thread().substring(0, end);
        return !isLiteral() && end < name.thread().length() && (matches(prefix + "1") || matches(prefix + "10"));
    }

    /** Backtracks to the last star only, so that no pattern takes exponential time, as a regular expression could. */
    public boolean matches(String name) {
        int at = 0;
        int star = -1;
        int resume = 0;
        for (int i = 0; i < name.length(); ) {
            if (at < text.length() && text.charAt(at) == '*') {
                star = at++;
                resume = i;
            } else if (at < text.length() && (text.charAt(at) == '?' || text.charAt(at) == name.charAt(i))) {
                at++;
                i++;
            } else if (star >= 0) {
                at = star + 1;
                i = ++resume;
            } else {
                return false;
            }
        }
        return text.substring(at).replace("*", "").isEmpty();
    }
}
