package io.safca.console.fleet.supervise.plan;

import io.safca.console.fleet.supervise.diagnose.Finding;
import java.util.List;

/**
 * What one round found and chose.
 *
 * @param held why something that the findings suggest is not done
 * @param rate users' requests a second; NaN if that is not known
 */
public record RoundDecision(
        List<Finding> findings, List<Action> actions, List<String> held, double rate, String trend) {}
