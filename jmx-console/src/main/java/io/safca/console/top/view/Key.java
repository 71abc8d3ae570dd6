package io.safca.console.top.view;

import java.util.List;
import org.jline.keymap.KeyMap;
import org.jline.terminal.Terminal;
import org.jline.utils.InfoCmp.Capability;

/** What a key asks for. The digits answer a {@link Prompt}. */
public enum Key {
    UP,
    DOWN,
    PAGE_UP,
    PAGE_DOWN,
    SORT,
    EXPLAIN,
    NODES,
    SWITCH,
    RESUME,
    YES,
    FIRST,
    SECOND,
    THIRD,
    FOURTH,
    FIFTH,
    SIXTH,
    CANCEL,
    REDRAW,
    QUIT,
    OTHER;

    static final List<Key> DIGITS = List.of(FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH);

    /** How long an Esc waits for the rest of an arrow key. */
    private static final long ESCAPE_MILLIS = 100;

    public static KeyMap<Key> bindings(Terminal terminal) {
        KeyMap<Key> keys = new KeyMap<>();
        keys.setNomatch(OTHER);
        keys.setUnicode(OTHER);
        keys.setAmbiguousTimeout(ESCAPE_MILLIS);
        // Unbound, the digits in a function key's sequence would answer a question.
        for (Capability capability : Capability.values()) {
            if (capability.name().startsWith("key_") && terminal.getStringCapability(capability) != null) {
                keys.bind(OTHER, KeyMap.key(terminal, capability));
            }
        }
        keys.bind(UP, "k", "\033[A", "\033OA");
        keys.bind(DOWN, "j", "\033[B", "\033OB");
        keys.bind(PAGE_UP, "\033[5~");
        keys.bind(PAGE_DOWN, "\033[6~");
        keys.bind(SORT, "o");
        keys.bind(EXPLAIN, "e", "\r", "\n");
        keys.bind(NODES, "n");
        keys.bind(SWITCH, "s");
        keys.bind(RESUME, "r");
        keys.bind(YES, "y");
        keys.bind(CANCEL, KeyMap.esc());
        keys.bind(REDRAW, KeyMap.ctrl('L'));
        keys.bind(QUIT, "q", KeyMap.ctrl('C'), KeyMap.ctrl('D'));
        DIGITS.forEach(digit -> keys.bind(digit, Integer.toString(DIGITS.indexOf(digit) + 1)));
        return keys;
    }
}
