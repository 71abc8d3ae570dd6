package io.safca.protocol.definition;

import java.util.List;
import java.util.Map;

/** What must hold for every pool after every change. */
public record Constraint(Key key, Condition require, Map<String, List<String>> source) implements Definition {}
