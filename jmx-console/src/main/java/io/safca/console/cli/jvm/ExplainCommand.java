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
        description = "Say what the agent does with a pool, and why.",
        footerHeading = "%nExamples:%n",
        footer = {"  safca explain 4242", "  safca explain 4242 orders"})
public final class ExplainCommand extends AgentCommand {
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
            JsonObject explanation = new JsonObject();
            explanation.addProperty("name", name);
            explanation.addProperty("explanation", text);
            explanations.add(explanation);
            paragraphs.add(text.stripTrailing());
        }
        return new Report(
                explanations,
                paragraphs.isEmpty()
                        ? noPools(agent)
                        : String.join("\n\n", paragraphs).lines().toList());
    }
}
