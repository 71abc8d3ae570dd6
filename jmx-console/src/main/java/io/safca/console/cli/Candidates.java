package io.safca.console.cli;

import io.safca.protocol.Choices;
import io.safca.protocol.settings.Architecture;
import io.safca.protocol.settings.Mode;
import java.util.Iterator;
import java.util.stream.Stream;

/** Choices for help and completion only: the agent decides what it accepts. */
public final class Candidates {
    private Candidates() {}

    public static final class Architectures implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Architecture.values()).map(Choices::label).iterator();
        }
    }

    public static final class Modes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Mode.values()).map(Choices::label).iterator();
        }
    }
}
