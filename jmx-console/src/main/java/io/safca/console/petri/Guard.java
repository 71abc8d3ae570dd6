package io.safca.console.petri;

import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** A condition on the number of tokens in places, and its text for the drawing. */
public record Guard(String text, Predicate<ToIntFunction<Place>> holds) {
    public static Guard atLeast(Place place, int tokens) {
        return new Guard("#" + place.name() + " >= " + tokens, marking -> marking.applyAsInt(place) >= tokens);
    }
}
