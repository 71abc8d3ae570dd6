package io.safca.protocol.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a client sent into parts of an endpoint's name: plain characters only, with no id, parameter or query string. */
public final class Routes {
    public static final String ID = "{id}";

    /** The method of a remote call, whose path is a service and one of its methods, and so holds no id. */
    public static final String RPC = "RPC";

    private static final String REST = "...";
    private static final int DEEPEST = 6;
    private static final int LONGEST_WORD = 32;

    private static final int LONGEST_RPC_NAME = 120;

    /** Words have a few digits at most, as {@code v2} and {@code oauth2} do. */
    private static final int MOST_DIGITS = 2;

    private static final Set<String> METHODS =
            Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT", RPC);

    private Routes() {}

    /** The name of the endpoint that such a request belongs to, as long as none of its words has been taken for an id. */
    static String name(String method, String path) {
        return method(method) + " /" + String.join("/", segments(method, path));
    }

    public static String method(@Nullable String method) {
        return method != null && METHODS.contains(method) ? method : "OTHER";
    }

    public static List<String> segments(@Nullable String method, String path) {
        List<String> segments = new ArrayList<>(4);
        int query = path.indexOf('?');
        int length = query < 0 ? path.length() : query;
        for (int from = 0; from < length; ) {
            int slash = path.indexOf('/', from);
            int to = slash < 0 || slash > length ? length : slash;
            if (to > from && path.charAt(from) != ';') {
                if (segments.size() == DEEPEST) {
                    segments.add(REST);
                    break;
                }
                segments.add(fold(path, from, to, RPC.equals(method)));
            }
            from = to + 1;
        }
        return segments;
    }

    private static String fold(String path, int from, int to, boolean rpc) {
        int digits = 0;
        int end = from;
        for (; end < to && path.charAt(end) != ';'; end++) {
            char each = path.charAt(end);
            boolean digit = each >= '0' && each <= '9';
            boolean letter = (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
            digits += digit ? 1 : 0;
            if ((digit ? end == from : !letter && (rpc ? "._-$" : "._-").indexOf(each) < 0)
                    || (digits > MOST_DIGITS && !rpc)
                    || end - from >= (rpc ? LONGEST_RPC_NAME : LONGEST_WORD)) {
                return ID;
            }
        }
        return path.substring(from, end);
    }
}
