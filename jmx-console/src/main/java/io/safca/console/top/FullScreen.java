package io.safca.console.top;

import io.safca.console.top.view.ViewState;
import java.io.IOError;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.Signals;

/** Takes the terminal over, and gives it back as it was: when closed, or when a signal ends the JVM. */
final class FullScreen implements AutoCloseable {
    /** For a terminal that does not know its size, as in a container or on a serial line. */
    private static final Size USUAL = Size.of(80, 24);

    private final Terminal terminal;
    private final String target;
    private final Attributes before;
    private final Display display;
    private final Map<String, Object> formerHandlers = new HashMap<>();

    /** By the locale, since JLine takes every terminal for UTF-8. */
    private final Sparkline sparkline = Sparkline.in(Charset.forName(System.getProperty("native.encoding")));

    private boolean restored;

    FullScreen(Terminal terminal, String target) {
        this.terminal = terminal;
        this.target = target;
        display = new Display(terminal, true);
        before = terminal.enterRawMode();
        // A shutdown hook would race with JLine's own, which closes the terminal.
        on("INT", () -> exit(2));
        on("TERM", () -> exit(15));
        on("WINCH", () -> terminal.raise(Terminal.Signal.WINCH));
        // Ctrl-C arrives as a key, and Ctrl-Z cannot leave the shell with a raw terminal.
        Attributes raw = terminal.getAttributes();
        raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        terminal.setAttributes(raw);
        terminal.puts(Capability.enter_ca_mode);
        terminal.puts(Capability.keypad_xmit);
        terminal.puts(Capability.cursor_invisible);
    }

    synchronized void draw(ViewState view) {
        if (restored) {
            return;
        }
        Size size = terminal.getSize();
        if (size.getColumns() < 2 || size.getRows() < 1) {
            size = USUAL;
        }
        if (size.getColumns() != display.getColumns() || size.getRows() != display.getRows()) {
            display.resize(size);
            display.clear();
        }
        boolean coloured = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
        // The last column stays empty: on some terminals, writing to its last row scrolls the screen.
        ScreenLayout screen = new ScreenLayout(target, sparkline, coloured, size.getColumns() - 1, size.getRows());
        display.update(new ArrayList<>(screen.draw(view)), 0);
    }

    /** The next drawing starts from a blank screen. */
    synchronized void clear() {
        display.clear();
    }

    @Override
    public void close() {
        restore();
        formerHandlers.forEach(Signals::unregister);
    }

    private void on(String signal, Runnable handler) {
        formerHandlers.put(signal, Signals.register(signal, handler));
    }

    @SuppressWarnings("SystemExitOutsideMain") // As the JVM's own handler would.
    private void exit(int signal) {
        restore();
        System.exit(128 + signal);
    }

    private synchronized void restore() {
        if (restored) {
            return;
        }
        restored = true;
        try {
            terminal.puts(Capability.clear_screen);
            terminal.puts(Capability.cursor_normal);
            terminal.puts(Capability.keypad_local);
            terminal.puts(Capability.exit_ca_mode);
            terminal.flush();
            terminal.setAttributes(before);
        } catch (IOError | IllegalStateException gone) {
            // The terminal has hung up.
        }
    }
}
