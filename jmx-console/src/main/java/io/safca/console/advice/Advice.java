package io.safca.console.advice;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.advice.PoolAdvice.Outlook;
import io.safca.console.predict.Predictor;
import io.safca.console.record.PoolHistory;
import io.safca.protocol.state.Incident;
import io.safca.protocol.state.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether to turn the agent on, and with what.
 *
 * @param pools with the most pressing first
 */
public record Advice(List<PoolAdvice> pools) {
    /** The agent's default. */
    private static final int BUDGET = 1000;

    private static final int MOST_NAMED = 5;

    /** What a shell, a script and a glob all take literally. The agent makes no other names, but a recording may have any. */
    private static final String PLAIN_NAME = "[\\p{L}\\p{N}._-]+";

    /** With no {@code p99Millis}, a size keeps each pool's p99 near what it is with no waiting. */
    public static Advice of(
            List<PoolHistory> pools, List<Incident> incidents, @Nullable Double p99Millis, Predictor predictor) {
        List<PoolAdvice> all = new ArrayList<>();
        for (PoolHistory pool : pools) {
            predictor.progress().begin("Pool", all.size() + 1, pools.size());
            List<Incident> own = incidents.stream()
                    .filter(incident -> incident.pool().equals(pool.name()))
                    .toList();
            all.add(new PoolAdviser(pool, own, p99Millis, predictor).advise());
        }
        all.sort(Comparator.comparing(PoolAdvice::outlook));
        return new Advice(all);
    }

    public boolean turnOn() {
        return has(Outlook.AGENT_HELPS);
    }

    /** The answer, in a sentence or two. */
    public String summary() {
        if (turnOn()) {
            String others = names(each -> each.outlook() != Outlook.AGENT_HELPS
                    && each.pool().last().kind().equals(Kind.REQUEST.name()));
            return "Let the agent manage " + names(each -> each.outlook() == Outlook.AGENT_HELPS) + "."
                    + (others.isEmpty() ? "" : " It then manages every request pool, and so also " + others + ".");
        }
        if (has(Outlook.AGENT_CANNOT_HELP)) {
            return "The agent would not have helped " + names(each -> each.outlook() == Outlook.AGENT_CANNOT_HELP)
                    + ".";
        }
        return has(Outlook.KEPT_UP)
                ? "No pool was short of threads, so the agent would have gained nothing in this time."
                : "There has been too little work to tell. Ask again after a busy period.";
    }

    /** Blocks of lines, by their headings; none if there is nothing to change. */
    public Map<String, List<String>> toPaste(String target) {
        Map<String, List<String>> blocks = new LinkedHashMap<>();
        if (turnOn()) {
            blocks.put("To apply this now, until the JVM ends, run:", commands(target));
            blocks.put(
                    "To keep it, put this in the file that the option config names, and drop mode=observe:",
                    configuration());
        }
        return blocks;
    }

    /** They put the advice in force until the JVM ends. The mode comes first, since {@code observe} refuses a size. */
    List<String> commands(String target) {
        String quoted = target.matches("[\\w./:@-]+") ? target : "'" + target.replace("'", "'\\''") + "'";
        List<String> commands = new ArrayList<>();
        if (turnOn()) {
            commands.add("safca mode " + quoted + " manage");
        }
        for (PoolAdvice each : withSettings()) {
            commands.add("safca set " + quoted + " "
                    + each.settings().entrySet().stream()
                            .map(setting -> each.pool().name() + ":" + setting)
                            .collect(Collectors.joining(";", "'", "'")));
        }
        return commands;
    }

    /** The same, as lines of the configuration file. */
    List<String> configuration() {
        List<String> lines = new ArrayList<>(turnOn() ? List.of("mode: manage") : List.of());
        int loans = pools.stream()
                .filter(each -> each.outlook() == Outlook.AGENT_HELPS)
                .mapToInt(each -> Objects.requireNonNullElse(each.threads(), 0))
                .sum();
        if (loans > BUDGET) {
            lines.add("budget: " + loans + "  # The default is " + BUDGET + ", and no command changes it.");
        }
        if (!withSettings().isEmpty()) {
            lines.add("pools:");
        }
        for (PoolAdvice each : withSettings()) {
            lines.add(each.settings().entrySet().stream()
                    .map(setting -> setting.getKey() + ": " + setting.getValue())
                    .collect(Collectors.joining(
                            ", ", "  - {match: \"" + each.pool().name() + "\", ", "}")));
        }
        return lines;
    }

    public JsonObject json(String target) {
        Gson gson = new Gson();
        JsonArray array = new JsonArray();
        List<PoolAdvice> byName = new ArrayList<>(pools);
        byName.sort(Comparator.comparing(each -> each.pool().name()));
        for (PoolAdvice each : byName) {
            JsonObject pool = new JsonObject();
            pool.addProperty("name", each.pool().name());
            pool.addProperty("size", each.pool().last().size());
            pool.addProperty("peakArrivalRate", each.pool().peakRate());
            pool.addProperty("recommendedSize", each.threads());
            pool.addProperty("recommendation", each.headline());
            pool.add("reasons", gson.toJsonTree(each.reasons()));
            pool.add("settings", gson.toJsonTree(each.settings()));
            array.add(pool);
        }
        JsonObject json = new JsonObject();
        json.addProperty("turnOn", turnOn());
        json.addProperty("summary", summary());
        json.add("pools", array);
        json.add("commands", gson.toJsonTree(commands(target)));
        json.add("configuration", gson.toJsonTree(configuration()));
        return json;
    }

    private List<PoolAdvice> withSettings() {
        return pools.stream()
                .filter(each -> !each.settings().isEmpty() && each.pool().name().matches(PLAIN_NAME))
                .toList();
    }

    private boolean has(Outlook outlook) {
        return pools.stream().anyMatch(each -> each.outlook() == outlook);
    }

    private String names(Predicate<PoolAdvice> which) {
        List<String> names =
                pools.stream().filter(which).map(each -> each.pool().name()).toList();
        return names.size() <= MOST_NAMED
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MOST_NAMED)) + " and " + (names.size() - MOST_NAMED) + " more";
    }
}
