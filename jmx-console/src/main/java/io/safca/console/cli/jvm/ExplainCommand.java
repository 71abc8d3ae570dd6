package io.safca.console.cli.jvm;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.top.sample.PoolOrder;
import io.safca.console.top.sample.PoolRow;
import io.safca.protocol.mbean.PoolMXBean;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say what the agent does with a pool and why, and what it cannot manage.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca explain 4242", "  safca explain 4242 orders"})
public final class ExplainCommand extends AgentCommand {
    /** In place of a pool's name, as in events. */
    private static final String WHOLE_AGENT = "*";

    @Parameters(index = "1", arity = "0..1", paramLabel = "POOL", description = "Default: every pool, the worst first.")
    @Nullable
    String pool;

    @Override
    protected Report ask(RemoteAgent agent) {
        JsonArray explanations = new JsonArray();
        List<String> paragraphs = new ArrayList<>();
        List<String> names = pool == null
                ? PoolOrder.worstFirst(agent.pools()).stream()
                        .map(PoolRow::name)
                        .toList()
                : List.of(pool);
        for (String name : names) {
            String text = agent.invoke(name, PoolMXBean::explain).getAsString();
            explanations.add(json(name, text));
            paragraphs.add(text.stripTrailing());
        }
        if (paragraphs.isEmpty()) {
            paragraphs.addAll(noPools(agent));
        }
        for (String blindSpot : agent.blindSpots()) {
            explanations.add(json(WHOLE_AGENT, blindSpot));
            paragraphs.add(blindSpot);
        }
        return new Report(explanations, String.join("\n\n", paragraphs).lines().toList());
    }

    private static JsonObject json(String name, String text) {
        JsonObject explanation = new JsonObject();
        explanation.addProperty("name", name);
        explanation.addProperty("explanation", text);
        return explanation;
    }
}
