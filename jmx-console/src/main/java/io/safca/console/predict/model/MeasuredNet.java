package io.safca.console.predict.model;

import io.safca.console.petri.Net;
import io.safca.console.petri.Transition;
import java.util.List;

/**
 * A net, and the firings that mean that a task arrives, finishes or is rejected, or that a thread is created.
 *
 * @param warmUp the arrivals after which it has forgotten how it began; 0 if the cold start is what is to be measured
 */
public record MeasuredNet(
        Net net,
        List<Transition> arrivals,
        List<Transition> finishes,
        List<Transition> rejections,
        List<Transition> creations,
        long warmUp) {}
