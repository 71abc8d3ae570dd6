package io.safca.console.cli.jvm;

import io.safca.console.agent.RemoteAgent;
import io.safca.console.cli.AgentCommand;
import io.safca.console.cli.TopOptions;
import io.safca.console.top.sample.ReconnectingAgent;
import io.safca.console.top.sample.TopSample;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "top",
        description = {
            "Watch the pools live, and explain or switch one with a key.",
            "Into a pipe or a file, it prints a line for each pool at each interval."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  safca top 4242",
            "  safca top http://127.0.0.1:8778 --password-file safca.password --sort p99",
            "  safca top 4242 --interval 5s | grep FAULTY",
            "  safca top 4242 --json --count 60 > minute.jsonl"
        })
public final class TopCommand extends AgentCommand {
    @Mixin
    TopOptions top = new TopOptions();

    @Override
    public void run() {
        top.run(this, target.toString(), () -> new ReconnectingAgent(this::openAgent));
    }

    /** One sample. */
    @Override
    protected Report ask(RemoteAgent agent) {
        return top.report(TopSample.take(agent), json);
    }
}
