package io.safca.console.petri;

/** A place of a {@link Net}, and the tokens that it starts with. */
public record Place(int index, String name, int tokens, Kind kind) {
    /** How a place keeps its tokens. It never affects which transitions are enabled. */
    public enum Kind {
        /** The token that came first leaves first. */
        QUEUE,
        /** The token that came last leaves first. */
        STACK,
        /** A queue in which a token's age starts from zero. */
        ORIGIN
    }
}
